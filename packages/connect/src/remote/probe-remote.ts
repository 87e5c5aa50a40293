import type { Health, RemoteLaunch, TokenStorage } from '@mcpctl/core';
import type { Context } from '../context.ts';
import { describeFailure } from '../describe-failure.ts';
import type { Setback } from '../handshake.ts';
import { offersOAuth } from '../oauth/discovery.ts';
import { StoredSignIn } from '../oauth/stored-sign-in.ts';
import { resolveEndpoint, withToken, type Endpoint } from './endpoint.ts';
import { greetRemote } from './greet-remote.ts';
import { asDenial } from './http-refusal.ts';

export async function probeRemote(
  launch: RemoteLaunch,
  tokens: TokenStorage | undefined,
  context: Context,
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
async function probeWithOwnHeader(endpoint: Endpoint, context: Context): Promise<Health> {
  const setback = await greetRemote(endpoint, context);
  const denial = asDenial(setback?.error);
  if (!denial) return healthOf(setback, endpoint);
  return { state: 'failed', detail: `${denial.message}: the server refused the configured Authorization header` };
}

async function probeWithSignIn(endpoint: Endpoint, signIn: StoredSignIn, context: Context): Promise<Health> {
  const greet = (): Promise<Setback | undefined> => greetRemote(withToken(endpoint, signIn.accessToken), context);
  if (signIn.expiresSoon) await signIn.refresh();
  let setback = await greet();
  let denial = asDenial(setback?.error);
  if (denial?.status === 401 && (await signIn.refresh(denial.challenge))) {
    setback = await greet();
    denial = asDenial(setback?.error);
  }

  if (!setback || !denial) return healthOf(setback, signIn);
  if (signIn.storeError) return healthOf({ state: 'failed', error: signIn.storeError }, signIn);
  if (denial.status === 403 || (await offersOAuth(endpoint, denial.challenge, context))) return { state: 'needs-auth' };
  return {
    state: setback.state,
    detail: `${denial.message}: the server wants credentials and offers no OAuth sign-in`,
  };
}

function healthOf(setback: Setback | undefined, { redactions }: Pick<Endpoint, 'redactions'>): Health {
  return setback
    ? { state: setback.state, detail: describeFailure(setback.error, redactions) }
    : { state: 'connected' };
}
