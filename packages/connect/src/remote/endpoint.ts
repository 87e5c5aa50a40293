import { withSecrets, type Redactions, type RemoteLaunch } from '@mcpctl/core';
import type { ConnectContext } from '../context.ts';
import { Failure } from '../failure.ts';
import { proxySecrets } from '../network/proxy.ts';
import { runHeadersHelper } from './headers-helper.ts';

/** A remote server, ready to be contacted. */
export interface Endpoint extends Pick<RemoteLaunch, 'type' | 'name' | 'oauth'> {
  readonly url: URL;
  /** The entry's and its helper's, with names in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly redactions: Redactions;
}

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t -~\u0080-\u00ff]*$/;

/** Checks the URL and the headers, and runs the `headersHelper`. */
export async function resolveEndpoint(launch: RemoteLaunch, context: ConnectContext): Promise<Endpoint> {
  const { type, name, oauth } = launch;
  const url = parseUrl(launch);
  const fromHelper = await runHeadersHelper(launch, context);
  const headers = [...Object.entries(launch.headers), ...Object.entries(fromHelper)].map(normaliseHeader);
  const redactions = withSecrets(launch.redactions, [...Object.values(fromHelper), ...proxySecrets(url, context.env)]);
  return { type, name, oauth, url, headers: Object.fromEntries(headers), redactions };
}

export function withToken(endpoint: Endpoint, token: string | undefined): Endpoint {
  return token ? { ...endpoint, headers: { ...endpoint.headers, authorization: `Bearer ${token}` } } : endpoint;
}

function parseUrl({ type, url }: RemoteLaunch): URL {
  if (!URL.canParse(url)) throw new Failure('the URL is not valid');
  const parsed = new URL(url);
  // A WebSocket may be given by its HTTP address.
  if (type === 'ws') parsed.protocol = parsed.protocol.replace(/^http/, 'ws');
  const scheme = type === 'ws' ? 'ws' : 'http';
  if (parsed.protocol === `${scheme}:` || parsed.protocol === `${scheme}s:`) return parsed;
  throw new Failure(`the URL must start with ${scheme}:// or ${scheme}s://`);
}

function normaliseHeader([name, untrimmed]: [string, string]): [string, string] {
  const value = untrimmed.trim();
  if (!HEADER_NAME.test(name)) throw new Failure('a header has a name that HTTP does not allow');
  if (!HEADER_VALUE.test(value)) throw new Failure('a header has a value that HTTP does not allow', name);
  return [name.toLowerCase(), value];
}
