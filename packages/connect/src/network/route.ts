// The one place that decides how a server is reached, for every transport and for OAuth.
import { Agent, type ClientRequest } from 'node:http';
import { errorCode, remembered, type Environment } from '@mcpctl/core';
import { Failure, type Fail } from '../failure.ts';
import { meansUnknownAuthority } from './error-codes.ts';
import { isSecure, proxyFor, type Proxy } from './proxy.ts';
import type { TlsOptions } from './tls-settings.ts';

/** For `http.request`, `https.request` and `ws` alike. */
export interface RouteOptions extends TlsOptions {
  readonly agent: Agent;
  readonly maxHeaderSize: number;
}

interface Route {
  readonly options: RouteOptions;
  /** What a user should know of it when a connection fails. */
  readonly notes: readonly string[];
}

interface Network {
  /** Kept so that requests share their connections, and certificates are read once. */
  readonly routes: Map<string, Promise<Route>>;
  readonly originsNeedingSystemStore: Set<string>;
}

const MAX_HEADER_BYTES = 256 * 1024;
const networkOf = remembered<Environment, Network>(() => ({ routes: new Map(), originsNeedingSystemStore: new Set() }));

/**
 * Runs `connect` with the options that lead to `url`. The system's certificate store is slow to load and most servers
 * do not need it, so it is added only for a second try. Nothing has been sent by then.
 */
export async function overRoute<Result>(
  url: URL,
  env: Environment,
  connect: (options: RouteOptions) => Promise<Result>,
): Promise<Result> {
  const { originsNeedingSystemStore } = networkOf(env);
  const isLastTry = originsNeedingSystemStore.has(url.origin);
  const { options, notes } = await routeTo(url, env);
  try {
    return await connect(options);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (isLastTry || !meansUnknownAuthority(errorCode(error.cause))) throw error.noting(...notes);
    originsNeedingSystemStore.add(url.origin);
    return overRoute(url, env, connect);
  }
}

/** For a failure that comes after connecting, such as a proxy's 502 or silence. */
export async function routeNotes(url: URL, env: Environment): Promise<readonly string[]> {
  return (await routeTo(url, env)).notes;
}

/** The agent would pass a proxy's refusal off as the server's, and a 403 would then read as a call to sign in. */
export function watchTunnel(request: ClientRequest, fail: Fail): void {
  request.on('proxyConnect', ({ statusCode = 200 }: { statusCode?: number }) => {
    if (statusCode === 200) return;
    const answer = Number.isNaN(statusCode) ? 'its answer is not HTTP' : `HTTP ${statusCode}`;
    fail(new Failure(`the proxy refused the connection (${answer})`));
  });
}

function routeTo(url: URL, env: Environment): Promise<Route> {
  const { routes, originsNeedingSystemStore } = networkOf(env);
  const proxy = proxyFor(url, env);
  const withSystemStore = originsNeedingSystemStore.has(url.origin);
  const key = [url.protocol, proxy?.variable, withSystemStore].join();
  const route = routes.get(key) ?? createRoute(url, proxy, env, withSystemStore);
  routes.set(key, route);
  return route;
}

async function createRoute(
  url: URL,
  proxy: Proxy | undefined,
  env: Environment,
  withSystemStore: boolean,
): Promise<Route> {
  const usesTls = isSecure(url) || (proxy && isSecure(proxy.url));
  const tls = usesTls ? await (await import('./tls-settings.ts')).tlsSettings(env, withSystemStore) : undefined;
  const agent = proxy
    ? (await import('./proxy-agents.ts')).agentVia(proxy.url, url, tls?.options)
    : new (tls ? (await import('node:https')).Agent : Agent)({ keepAlive: true });
  const proxyNotes = proxy ? [`through the proxy ${proxy.url.host}, from ${proxy.variable}`] : [];
  return {
    options: { ...tls?.options, agent, maxHeaderSize: MAX_HEADER_BYTES },
    notes: [...proxyNotes, ...(tls?.problems ?? [])],
  };
}
