import type { Agent } from 'node:http';
import type { Environment } from '@mcpctl/core';
import { Failure } from '../failure.ts';

/** As in Claude Code, the first that is set applies to every scheme. */
const PROXY_VARIABLES = ['https_proxy', 'HTTPS_PROXY', 'http_proxy', 'HTTP_PROXY'];

/** The agent that leads to `url` through the environment's proxy, if one applies. */
export async function proxyAgentFor(url: URL, env: Environment): Promise<Agent | undefined> {
  const proxy = proxyFor(url, env);
  if (!proxy) return undefined;
  const { agentVia } = await import('./proxy-agents.ts');
  return agentVia(proxy, url);
}

export function proxyFor(url: URL, env: Environment): URL | undefined {
  const name = PROXY_VARIABLES.find((variable) => env[variable]);
  const proxy = name && env[name];
  if (!proxy) return undefined;

  const isSecure = url.protocol === 'https:' || url.protocol === 'wss:';
  const port = url.port || (isSecure ? '443' : '80');
  const exceptions = (env.no_proxy || env.NO_PROXY)?.toLowerCase().split(/[\s,]+/) ?? [];
  if (exceptions.some((exception) => covers(exception, url.hostname, port))) return undefined;

  const address = proxy.includes('://') ? proxy : `http://${proxy}`;
  if (!/^https?:/i.test(address) || !URL.canParse(address)) throw new Failure(`${name} is not an http or https URL`);
  return new URL(address);
}

/** An exception is `*`, or a host with its subdomains, with or without a port. */
function covers(exception: string, hostname: string, port: string): boolean {
  if (exception === '*' || `[${exception}]` === hostname) return true;
  const domain = exception.replace(/^\*?\./, '');
  return domain !== '' && [hostname, `${hostname}:${port}`].some((host) => `.${host}`.endsWith(`.${domain}`));
}
