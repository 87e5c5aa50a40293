import { SdkError, SdkErrorCode, SdkHttpError } from '@modelcontextprotocol/client';
import type { ConnectContext } from '../context.ts';
import { deadlineIn } from '../deadline.ts';
import { discoveryWait, handshake, type FailedHandshake } from '../handshake.ts';
import type { Endpoint } from './endpoint.ts';
import { openSse, openStreamableHttp } from './http-transports.ts';
import { WebSocketTransport } from './websocket-transport.ts';

const DISCOVERY_MS = 5000;

/** Shakes hands over the endpoint's transport, falling back to older protocols where the server needs them. */
export async function greetRemote(endpoint: Endpoint, context: ConnectContext): Promise<FailedHandshake | undefined> {
  const { env, signal, timeoutMs } = context;
  const limits = { deadline: deadlineIn(timeoutMs), signal };
  const overSse = (): Promise<FailedHandshake | undefined> => handshake((fail) => openSse(endpoint, env, fail), limits);
  const overHttp = (discoveryMs?: number): Promise<FailedHandshake | undefined> =>
    handshake((fail) => openStreamableHttp(endpoint, env, fail), { ...limits, discoveryMs });

  if (endpoint.type === 'ws') return handshake((fail) => new WebSocketTransport(endpoint, env, fail), limits);
  if (endpoint.type === 'sse') return overSse();
  let failed = await overHttp(discoveryWait(DISCOVERY_MS, timeoutMs));
  if (failed && brokeOnDiscovery(failed)) failed = await overHttp();
  return failed && refusesPost(failed) ? overSse() : failed;
}

/** The client goes on to `initialize` after a plain refusal, but not after silence, a 5xx or a dropped connection. */
function brokeOnDiscovery({ error }: FailedHandshake): boolean {
  const codes = [SdkErrorCode.EraNegotiationFailed, SdkErrorCode.RequestTimeout];
  return error instanceof SdkError && codes.includes(error.code);
}

function refusesPost({ state, error }: FailedHandshake): boolean {
  return state === 'failed' && error instanceof SdkHttpError && error.status === 405;
}
