import { stringAt, valueAt } from '@mcpctl/core';
import { InsecureTokenEndpointError, type FetchLike } from '@modelcontextprotocol/client';
import type { ConnectContext } from '../context.ts';
import { deadlineIn, within } from '../deadline.ts';
import { Failure } from '../failure.ts';
import type { Endpoint } from '../remote/endpoint.ts';
import { isRedirect } from '../remote/http-refusal.ts';
import { createFetch } from '../remote/node-fetch.ts';
import { isExpected } from './reason.ts';

/** What a schema has against a document. */
interface Issue {
  readonly message: string;
  readonly path?: readonly unknown[] | undefined;
}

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
    step(async (target, init) => {
      const configured = new URL(target).origin === url.origin ? headers : {};
      const merged = { ...configured, ...Object.fromEntries(new Headers(init?.headers)) };
      return readWhole(await send(target, { ...init, headers: merged, signal: scope }));
    }),
  );
}

/** A request that carries or earns credentials. The MCP client follows its redirects only within their origin. */
export async function askAuthority<Result>(
  endpoint: Endpoint,
  context: ConnectContext,
  request: (fetchFn: FetchLike) => Promise<Result>,
): Promise<Result> {
  let status = 0;
  try {
    return await withOAuthFetch(endpoint, context, (fetchFn) =>
      request(async (target, init) => {
        status = 0;
        const response = await fetchFn(target, init);
        ({ status } = response);
        return response;
      }),
    );
  } catch (error) {
    throw inOurWords(error, status);
  }
}

export function describeIssues(issues: readonly Issue[]): string {
  return issues.map(({ message, path }) => (path?.length ? `"${path.join('.')}": ${message}` : message)).join('; ');
}

/** An answer that breaks off is then a failure of the network, like one that never came. */
async function readWhole(response: Response): Promise<Response> {
  const { status, headers } = response;
  const body = await response.text().catch((cause: unknown) => {
    throw new TypeError('fetch failed', { cause });
  });
  return new Response(body || null, { status, headers });
}

/** The client reports these with the errors of its parsers, or with the whole body. A `status` of 0 is no answer. */
function inOurWords(error: unknown, status: number): unknown {
  const name = stringAt(error, ['name']);
  if (name === 'InvalidCharacterError') return new Failure("the client's ID or secret cannot be sent as HTTP Basic");
  if (error instanceof InsecureTokenEndpointError) {
    return new Failure('the authorization server wants credentials sent without TLS');
  }
  if (isRedirect(status)) {
    return new Failure(`the authorization server answered HTTP ${status}, and credentials do not follow that redirect`);
  }
  if (status >= 500) return new Failure(`the authorization server answered HTTP ${status}`);
  if (status === 0 || isExpected(error)) return error;
  const issues = name === 'ZodError' ? describeIssues(valueAt(error, ['issues']) as Issue[]) : undefined;
  return new Failure("the authorization server's answer is not valid", issues);
}
