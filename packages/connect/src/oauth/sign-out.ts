import { withSecrets, type RemoteLaunch, type TokenStorage } from '@mcpctl/core';
import { contextFrom, type ConnectOptions } from '../context.ts';
import { describeFailure } from '../describe-failure.ts';
import { resolveEndpoint } from '../remote/endpoint.ts';
import { redacting } from './records.ts';
import { underRefreshLock } from './refresh-lock.ts';
import { revoke } from './revoke.ts';

/** Deletes the sign-in, then revokes its tokens. A failure to revoke them is only a warning. */
export async function signOut(launch: RemoteLaunch, tokens: TokenStorage, options: ConnectOptions): Promise<void> {
  const context = contextFrom(options);
  const signIn = await underRefreshLock(tokens, context.signal, async () => {
    const stored = tokens.read();
    if (stored) await tokens.write(undefined);
    return stored;
  });
  if (!signIn?.accessToken && !signIn?.refreshToken) return;

  let { redactions } = launch;
  try {
    const endpoint = await resolveEndpoint(launch, context);
    redactions = withSecrets(endpoint.redactions, [tokens.configuredSecret()]);
    await revoke(signIn, endpoint, tokens, context);
  } catch (error) {
    context.signal.throwIfAborted();
    const reason = describeFailure(error, redacting(redactions, signIn));
    context.onWarning?.(`the tokens are deleted here, but could not be revoked: ${reason}`);
  }
}
