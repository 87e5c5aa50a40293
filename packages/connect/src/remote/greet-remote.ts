import { SdkError, SdkErrorCode, SdkHttpError } from '@modelcontextprotocol/client';
import type { Context } from '../context.ts';
import { deadlineIn } from '../deadline.ts';
import { discoveryWait, handshake, type Setback } from '../handshake.ts';
import type { Endpoint } from './endpoint.ts';
import { openSse, openStreamableHttp } from './http-transports.ts';
import { WebSocketTransport } from './websocket-transport.ts';

const DISCOVERY_MS = 5000;

/** Shakes hands over the endpoint's transport, falling back to older protocols where the server needs them. */
export async function greetRemote(endpoint: Endpoint, context: Context): Promise<Setback | undefined> {
  const { env, signal, timeoutMs } = context;
  const limits = { deadline: deadlineIn(timeoutMs), signal };
  const overSse = (): Promise<Setback | undefined> => handshake((fail) => openSse(endpoint, env, fail), limits);
  const overHttp = (discoveryMs?: number): Promise<Setback | undefined> =>
    handshake((fail) => openStreamableHttp(endpoint, env, fail), { ...limits, discoveryMs });

  if (endpoint.type === 'ws') return handshake((fail) => new WebSocketTransport(endpoint, env, fail), limits);
  if (endpoint.type === 'sse') return overSse();
  let setback = await overHttp(discoveryWait(DISCOVERY_MS, timeoutMs));
  if (setback && brokeOnDiscovery(setback)) setback = await overHttp();
  return setback && refusesPost(setback) ? overSse() : setback;
}

/** The client goes on to `initialize` after a plain refusal, but not after silence, a 5xx or a dropped connection. */
function brokeOnDiscovery({ error }: Setback): boolean {
  const codes = [SdkErrorCode.EraNegotiationFailed, SdkErrorCode.RequestTimeout];
  return error instanceof SdkError && codes.includes(error.code);
}

function refusesPost({ state, error }: Setback): boolean {
  return state === 'failed' && error instanceof SdkHttpError && error.status === 405;
}
