import type { Health, RemoteLaunch, TokenStorage } from '@mcpctl/core';
import type { ConnectContext } from '../context.ts';
import { describeFailure } from '../describe-failure.ts';
import { Failure } from '../failure.ts';
import type { Handshake } from '../handshake.ts';
import { healthOf } from '../health.ts';
import { offersOAuth } from '../oauth/discovery.ts';
import { StoredSignIn } from '../oauth/stored-sign-in.ts';
import { resolveEndpoint, withToken, type Endpoint } from './endpoint.ts';
import { shakeHands } from './greet-remote.ts';
import { asDenial } from './http-refusal.ts';

export async function probeRemote(
  launch: RemoteLaunch,
  tokens: TokenStorage | undefined,
  context: ConnectContext,
): Promise<Health> {
  let endpoint: Endpoint;
  try {
    endpoint = await resolveEndpoint(launch, context);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { state: 'failed', detail: describeFailure(error, launch.redactions) };
  }
  if (endpoint.type === 'ws') return healthOf(await shakeHands(endpoint, context), endpoint);
  return endpoint.headers.authorization === undefined
    ? probeWithSignIn(endpoint, new StoredSignIn(endpoint, tokens, context), context)
    : probeWithOwnHeader(endpoint, context);
}

/** Signing in would not replace a configured `Authorization` header, so its refusal is a plain failure. */
async function probeWithOwnHeader(endpoint: Endpoint, context: ConnectContext): Promise<Health> {
  const result = await shakeHands(endpoint, context);
  const denial = asDenial(result.error);
  if (!denial) return healthOf(result, endpoint);
  return { state: 'failed', detail: explainDenial(denial, 'the server refused the configured Authorization header') };
}

async function probeWithSignIn(endpoint: Endpoint, signIn: StoredSignIn, context: ConnectContext): Promise<Health> {
  const greet = (): Promise<Handshake> => shakeHands(withToken(endpoint, signIn.accessToken), context);
  if (signIn.expiresSoon) await signIn.refresh();
  let result = await greet();
  let denial = asDenial(result.error);
  if (denial?.status === 401 && (await signIn.refresh(denial.challenge))) {
    result = await greet();
    denial = asDenial(result.error);
  }

  if (!result.error || !denial) return healthOf(result, { ...endpoint, redactions: signIn.redactions });
  if (signIn.storeError) return { state: 'failed', detail: describeFailure(signIn.storeError, signIn.redactions) };
  if (denial.status === 403 || (await offersOAuth(endpoint, denial.challenge, context))) return { state: 'needs-auth' };
  return {
    state: result.state,
    detail: explainDenial(denial, 'the server wants credentials and offers no OAuth sign-in'),
  };
}

function explainDenial({ message, notes }: Failure, meaning: string): string {
  return [`${message}: ${meaning}`, ...notes].join('; ');
}
