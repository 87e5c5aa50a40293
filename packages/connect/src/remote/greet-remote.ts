import { SdkError, SdkErrorCode, SdkHttpError, type Transport } from '@modelcontextprotocol/client';
import type { ConnectContext } from '../context.ts';
import { deadlineIn, Timeout } from '../deadline.ts';
import type { Fail, Failure } from '../failure.ts';
import { discoveryWait, handshake, type FailedHandshake, type Handshake } from '../handshake.ts';
import { routeNotes } from '../network/route.ts';
import type { Endpoint } from './endpoint.ts';
import { asDenial, HttpRefusal } from './http-refusal.ts';
import { openSse, openStreamableHttp, type Traffic } from './http-transports.ts';
import { openWebSocket } from './websocket-transport.ts';

interface Attempt {
  readonly result: Handshake;
  readonly traffic: Traffic;
}

type Open = typeof openSse;

const DISCOVERY_MS = 5000;
/** By these, says the specification, a server shows that it speaks only the older SSE transport. */
const SSE_ONLY_STATUSES = [400, 404, 405];
/** What a Streamable HTTP server may answer to a GET that has no session. */
const HTTP_ONLY_STATUSES = [200, 400, 405, 406];
const UPGRADE_REQUIRED = 426;

/** Shakes hands over the endpoint's transport, falling back to older protocols where the server needs them. */
export async function shakeHands(endpoint: Endpoint, context: ConnectContext): Promise<Handshake> {
  const { type, url } = endpoint;
  const deadline = deadlineIn(context.timeoutMs);
  async function attempt(open: Open, discoveryMs?: number): Promise<Attempt> {
    const traffic: Traffic = {};
    const transport = (fail: Fail): Transport => open(endpoint, context.env, fail, traffic);
    return { result: await handshake(transport, { deadline, discoveryMs }, context), traffic };
  }

  const { result, traffic } = await (type === 'http'
    ? overHttp(attempt, discoveryWait(DISCOVERY_MS, context.timeoutMs))
    : attempt(type === 'sse' ? openSse : openWebSocket));
  if (!result.error) return result;
  const error = traffic.redirect ?? result.error;
  if (result.state === 'failed') error.noting(...transportHints(type, error, traffic));
  return { ...result, error: error.noting(...(await routeNotes(url, context.env))) };
}

/** What stops a handshake, if anything does. */
export async function greetRemote(endpoint: Endpoint, context: ConnectContext): Promise<FailedHandshake | undefined> {
  const result = await shakeHands(endpoint, context);
  return result.error && result;
}

async function overHttp(
  attempt: (open: Open, discoveryMs?: number) => Promise<Attempt>,
  discoveryMs: number,
): Promise<Attempt> {
  const first = await attempt(openStreamableHttp, discoveryMs);
  const last = brokeOnDiscovery(first) ? await attempt(openStreamableHttp) : first;
  if (last.result.state !== 'failed' || !SSE_ONLY_STATUSES.includes(statusOf(last.result.error))) return last;
  const overSse = await attempt(openSse);
  if (overSse.traffic.stream === 'named-endpoint' || asDenial(overSse.result.error)) return overSse;
  // It is no SSE server after all. One that knows only the new protocol refuses `initialize` as well.
  return first.traffic.deniedDiscovery ? first : last;
}

/** The client goes on to `initialize` after a plain refusal, but not after silence, a hang-up, a 401, 403 or 5xx. */
function brokeOnDiscovery({ result, traffic }: Attempt): boolean {
  const codes = [SdkErrorCode.EraNegotiationFailed, SdkErrorCode.RequestTimeout];
  const cause = result.error?.cause;
  return traffic.deniedDiscovery || (cause instanceof SdkError && codes.includes(cause.code));
}

function transportHints(type: Endpoint['type'], error: Failure, { stream }: Traffic): string[] {
  const suggest = (other: string): string[] => [`the server may need the ${other} transport instead of ${type}`];
  if (statusOf(error) === UPGRADE_REQUIRED) return type === 'ws' ? [] : suggest('ws');
  if (type === 'http' || stream === 'named-endpoint') return [];
  if (stream && error instanceof Timeout) return ['its event stream named no endpoint', ...suggest('http')];
  return HTTP_ONLY_STATUSES.includes(statusOf(error)) ? suggest('http') : [];
}

function statusOf(error: Failure): number {
  if (error instanceof HttpRefusal) return error.status;
  return error.cause instanceof SdkHttpError ? error.cause.status : 0;
}
