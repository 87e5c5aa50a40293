import type { Environment } from '@mcpctl/core';
import {
  extractWWWAuthenticateParams,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type FetchLike,
  type Transport,
} from '@modelcontextprotocol/client';
import { deadlineIn, within } from '../deadline.ts';
import { asFailure, REDIRECT_RULE } from '../describe-failure.ts';
import type { Fail, Failure } from '../failure.ts';
import { deliver } from '../messages.ts';
import type { Endpoint } from './endpoint.ts';
import { deniesAccess, HttpRefusal, isRedirect, refusedRedirect } from './http-refusal.ts';
import { createFetch } from './node-fetch.ts';

/** What the requests of one handshake showed, which the client's errors leave out. */
export interface Traffic {
  /** The latest response, if it was a redirect. */
  redirect?: Failure;
  deniedDiscovery?: boolean;
  /** How far an SSE server got. */
  stream?: 'opened' | 'named-endpoint';
}

const GOODBYE_MS = 500;

/** Ends its session when it closes, so that a check leaves nothing behind on the server. */
class SessionEndingTransport extends StreamableHTTPClientTransport {
  override async close(): Promise<void> {
    await within(deadlineIn(GOODBYE_MS), [], () => this.terminateSession()).catch(() => {});
    await super.close();
  }
}

export function openStreamableHttp(endpoint: Endpoint, env: Environment, fail: Fail, traffic: Traffic): Transport {
  const send = notingRedirects(createFetch(env, fail), traffic);
  const fetch: FetchLike = async (target, init) => {
    // That stream would cost a second connection and carry nothing for us. 405 tells the client to do without.
    if (asksForNotifications(init)) return new Response(null, { status: 405 });
    const response = await send(target, init);
    if (deniesAccess(response.status)) {
      traffic.deniedDiscovery ??= new Headers(init?.headers).get('mcp-method') === 'server/discover';
      // The client's errors leave out the challenge.
      fail(refusalOf(response));
    }
    return response;
  };
  return new SessionEndingTransport(endpoint.url, { fetch, requestInit: { headers: endpoint.headers } });
}

export function openSse({ url, headers }: Endpoint, env: Environment, fail: Fail, traffic: Traffic): Transport {
  const send = notingRedirects(createFetch(env, fail), traffic);
  // This transport turns statuses and error codes into prose, so they are taken before it sees them.
  const fetch: FetchLike = async (target, init) => {
    const response = await send(target, init).catch((error) => {
      fail(asFailure(error));
      throw error;
    });
    if (response.status >= 400) fail(refusalOf(response));
    if (response.ok) traffic.stream ??= 'opened';
    return response;
  };
  class WatchedTransport extends SSEClientTransport {
    override async start(): Promise<void> {
      // Nothing else would catch what the client throws in the stream's event handler.
      const { onmessage } = this;
      this.onmessage = (message) => deliver(message, onmessage, fail);
      await super.start();
      traffic.stream = 'named-endpoint';
    }
  }
  return new WatchedTransport(url, { fetch, requestInit: { headers } });
}

function notingRedirects(send: FetchLike, traffic: Traffic): FetchLike {
  return async (target, init) => {
    // The goodbye comes after the handshake has ended.
    if (init?.method === 'DELETE') return send(target, init);
    traffic.redirect = undefined;
    const response = await send(target, init);
    const location = isRedirect(response.status) && response.headers.get('location');
    if (location) traffic.redirect = refusedRedirect(response.status, location, target, REDIRECT_RULE);
    return response;
  };
}

/** The only other GET resumes an answer that broke off, and names the last event. */
function asksForNotifications(init: RequestInit = {}): boolean {
  return init.method === 'GET' && !new Headers(init.headers).has('last-event-id');
}

function refusalOf(response: Response): HttpRefusal {
  return new HttpRefusal(response.status, extractWWWAuthenticateParams(response));
}
