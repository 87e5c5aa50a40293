import type { FetchLike } from '@modelcontextprotocol/client';
import type { ConnectContext } from '../context.ts';
import { deadlineIn, within } from '../deadline.ts';
import type { Endpoint } from '../remote/endpoint.ts';
import { createFetch } from '../remote/node-fetch.ts';

/**
 * Runs one step of OAuth under the time limit. The server's configured headers go to its own origin, where a gateway
 * may ask for them, and to no other.
 */
export function withOAuthFetch<Result>(
  { url, headers }: Endpoint,
  { env, signal, timeoutMs }: ConnectContext,
  step: (fetchFn: FetchLike) => Promise<Result>,
): Promise<Result> {
  const send = createFetch(env);
  return within(deadlineIn(timeoutMs), [signal], (scope) =>
    step((target, init) => {
      const configured = new URL(target).origin === url.origin ? headers : {};
      const merged = { ...configured, ...Object.fromEntries(new Headers(init?.headers)) };
      return send(target, { ...init, headers: merged, signal: scope });
    }),
  );
}
