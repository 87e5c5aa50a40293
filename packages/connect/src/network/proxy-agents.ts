import type { Agent } from 'node:http';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import type { TlsOptions } from './tls-settings.ts';

/** Plain HTTP is handed to the proxy. TLS and WebSockets go through a tunnel, which a handshake's requests share. */
export function agentVia(proxy: URL, target: URL, tls: TlsOptions = {}): Agent {
  if (target.protocol === 'http:') return new HttpProxyAgent(proxy, tls);
  return new HttpsProxyAgent(proxy, { ...tls, keepAlive: true });
}
