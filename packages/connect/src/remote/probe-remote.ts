import type { Health, RemoteLaunch, TokenStorage } from '@mcpctl/core';
import type { ConnectContext } from '../context.ts';
import { describeFailure } from '../describe-failure.ts';
import type { FailedHandshake } from '../handshake.ts';
import { offersOAuth } from '../oauth/discovery.ts';
import { StoredSignIn } from '../oauth/stored-sign-in.ts';
import { resolveEndpoint, withToken, type Endpoint } from './endpoint.ts';
import { greetRemote } from './greet-remote.ts';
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
    return { state: 'failed', detail: describeFailure(error, launch.redactions) };
  }
  if (endpoint.type === 'ws') return healthOf(await greetRemote(endpoint, context), endpoint);
  return endpoint.headers.authorization === undefined
    ? probeWithSignIn(endpoint, new StoredSignIn(endpoint, tokens, context), context)
    : probeWithOwnHeader(endpoint, context);
}

/** Signing in would not replace a configured `Authorization` header, so its refusal is a plain failure. */
async function probeWithOwnHeader(endpoint: Endpoint, context: ConnectContext): Promise<Health> {
  const failed = await greetRemote(endpoint, context);
  const denial = asDenial(failed?.error);
  if (!denial) return healthOf(failed, endpoint);
  return { state: 'failed', detail: `${denial.message}: the server refused the configured Authorization header` };
}

async function probeWithSignIn(endpoint: Endpoint, signIn: StoredSignIn, context: ConnectContext): Promise<Health> {
  const greet = (): Promise<FailedHandshake | undefined> =>
    greetRemote(withToken(endpoint, signIn.accessToken), context);
  if (signIn.expiresSoon) await signIn.refresh();
  let failed = await greet();
  let denial = asDenial(failed?.error);
  if (denial?.status === 401 && (await signIn.refresh(denial.challenge))) {
    failed = await greet();
    denial = asDenial(failed?.error);
  }

  if (!failed || !denial) return healthOf(failed, signIn);
  if (signIn.storeError) return healthOf({ state: 'failed', error: signIn.storeError }, signIn);
  if (denial.status === 403 || (await offersOAuth(endpoint, denial.challenge, context))) return { state: 'needs-auth' };
  return {
    state: failed.state,
    detail: `${denial.message}: the server wants credentials and offers no OAuth sign-in`,
  };
}

function healthOf(failed: FailedHandshake | undefined, { redactions }: Pick<Endpoint, 'redactions'>): Health {
  return failed ? { state: failed.state, detail: describeFailure(failed.error, redactions) } : { state: 'connected' };
}
