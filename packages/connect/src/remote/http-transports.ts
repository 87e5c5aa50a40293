import type { Environment } from '@mcpctl/core';
import {
  extractWWWAuthenticateParams,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type FetchLike,
  type Transport,
} from '@modelcontextprotocol/client';
import { deadlineIn, within } from '../deadline.ts';
import type { Fail } from '../failure.ts';
import type { Endpoint } from './endpoint.ts';
import { deniesAccess, HttpRefusal } from './http-refusal.ts';
import { createFetch } from './node-fetch.ts';

const GOODBYE_MS = 500;

/** Ends its session when it closes, so that a check leaves nothing behind on the server. */
class SessionEndingTransport extends StreamableHTTPClientTransport {
  override async close(): Promise<void> {
    await within(deadlineIn(GOODBYE_MS), [], () => this.terminateSession()).catch(() => {});
    await super.close();
  }
}

export function openStreamableHttp({ url, headers }: Endpoint, env: Environment, fail: Fail): Transport {
  const send = createFetch(env, fail);
  const fetch: FetchLike = async (target, init) => {
    // That stream would cost a second connection and carry nothing for us. 405 tells the client to do without.
    if (asksForNotifications(init)) return new Response(null, { status: 405, headers: [] });
    const response = await send(target, init);
    // The client's errors leave out the challenge.
    if (deniesAccess(response.status)) fail(refusalOf(response));
    return response;
  };
  return new SessionEndingTransport(url, { fetch, requestInit: { headers } });
}

export function openSse({ url, headers }: Endpoint, env: Environment, fail: Fail): Transport {
  const send = createFetch(env, fail);
  // This transport turns statuses and error codes into prose, so they are taken before it sees them.
  const fetch: FetchLike = async (target, init) => {
    try {
      const response = await send(target, init);
      if (response.status >= 400) fail(refusalOf(response));
      return response;
    } catch (error) {
      fail(error);
      throw error;
    }
  };
  return new SSEClientTransport(url, { fetch, requestInit: { headers } });
}

/** The only other GET resumes an answer that broke off, and names the last event. */
function asksForNotifications(init: RequestInit = {}): boolean {
  return init.method === 'GET' && !new Headers(init.headers).has('last-event-id');
}

function refusalOf(response: Response): HttpRefusal {
  return new HttpRefusal(response.status, extractWWWAuthenticateParams(response));
}
