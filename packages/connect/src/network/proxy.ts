// Libraries such as proxy-from-env choose a variable by scheme, read only the process's own environment and know no
// address ranges, so they would send requests another way than Claude Code does.
import { BlockList, isIP } from 'node:net';
import type { Environment } from '@mcpctl/core';
import { Failure } from '../failure.ts';

export interface Proxy {
  readonly url: URL;
  /** The variable that names it. */
  readonly variable: string;
}

/** As in Claude Code, the first that is set applies to every scheme. */
const PROXY_VARIABLES = ['https_proxy', 'HTTPS_PROXY', 'http_proxy', 'HTTP_PROXY', 'all_proxy', 'ALL_PROXY'];

export function proxyFor(target: URL, env: Environment): Proxy | undefined {
  const variable = PROXY_VARIABLES.find((name) => env[name] && !isForOtherPrograms(name, env[name]));
  const value = variable && env[variable];
  if (!value) return undefined;

  const port = target.port || (isSecure(target) ? '443' : '80');
  const exceptions = (env.no_proxy || env.NO_PROXY)?.toLowerCase().split(/[\s,]+/) ?? [];
  if (exceptions.some((exception) => covers(exception, target.hostname, port))) return undefined;

  const address = value.includes('://') ? value : `http://${value}`;
  if (!/^https?:/i.test(address) || !URL.canParse(address)) {
    throw new Failure(`${variable} is not an http or https URL`);
  }
  const url = new URL(address);
  // After a raw `/`, `?` or `#` in a password, its first part would be taken for the port, and shown.
  if (`${url.pathname}${url.search}${url.hash}`.includes('@') || !loginOf(url)) {
    throw new Failure(`the login in ${variable} must be percent-encoded`);
  }
  return { url, variable };
}

/** The password, as a proxy's error page might repeat it. */
export function proxySecrets(target: URL, env: Environment): string[] {
  const proxy = proxyFor(target, env);
  const login = proxy && loginOf(proxy.url);
  return login?.password ? [login.password, Buffer.from(`${login.user}:${login.password}`).toString('base64')] : [];
}

export function isSecure({ protocol }: URL): boolean {
  return protocol === 'https:' || protocol === 'wss:';
}

/** `ALL_PROXY` often names a SOCKS proxy, and Claude Code then connects directly. */
function isForOtherPrograms(variable: string, value: string): boolean {
  return variable.toUpperCase() === 'ALL_PROXY' && /^socks/i.test(value) && value.includes('://');
}

function loginOf({ username, password }: URL): { user: string; password: string } | undefined {
  try {
    return { user: decodeURIComponent(username), password: decodeURIComponent(password) };
  } catch {
    return undefined;
  }
}

/** An exception is `*`, a range of addresses, or a host with its subdomains, with or without a port. */
function covers(exception: string, hostname: string, port: string): boolean {
  if (exception === '*' || `[${exception}]` === hostname) return true;
  if (exception.includes('/')) return isInRange(hostname, exception);
  const domain = exception.replace(/^\*?\./, '');
  return domain !== '' && [hostname, `${hostname}:${port}`].some((host) => `.${host}`.endsWith(`.${domain}`));
}

/** A host name is in no range, as it is not looked up. */
function isInRange(hostname: string, range: string): boolean {
  const address = hostname.replace(/[[\]]/g, '');
  const [, network = '', bits] = /^(.*)\/(\d+)$/.exec(range.replace(/[[\]]/g, '')) ?? [];
  const version = isIP(network);
  if (!version || version !== isIP(address) || Number(bits) > (version === 4 ? 32 : 128)) return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const list = new BlockList();
  list.addSubnet(network, Number(bits), family);
  return list.check(address, family);
}
