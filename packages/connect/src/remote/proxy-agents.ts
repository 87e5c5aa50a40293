import type { Agent } from 'node:http';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';

/** Plain HTTP is handed to the proxy. TLS and WebSockets go through a tunnel. */
export function createProxyAgent(proxy: URL, target: URL): Agent {
  return target.protocol === 'http:' ? new HttpProxyAgent(proxy) : new HttpsProxyAgent(proxy);
}
