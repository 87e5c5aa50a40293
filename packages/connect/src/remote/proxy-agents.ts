import type { Agent } from 'node:http';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';

/** By proxy. They are kept so that the requests of a handshake can share one tunnel. */
const tunnellingAgents = new Map<string, Agent>();

/** Plain HTTP is handed to the proxy. TLS and WebSockets go through a tunnel. */
export function agentVia(proxy: URL, target: URL): Agent {
  if (target.protocol === 'http:') return new HttpProxyAgent(proxy);
  const agent = tunnellingAgents.get(proxy.href) ?? new HttpsProxyAgent(proxy, { keepAlive: true });
  tunnellingAgents.set(proxy.href, agent);
  return agent;
}
