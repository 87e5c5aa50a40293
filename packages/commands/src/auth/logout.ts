import { signOut } from '@mcpctl/connect/sign-in';
import { isUserError, UserError } from '@mcpctl/core';
import { credentialsAsLastRead, tokenStorage } from '@mcpctl/store';
import type { Context, Outcome } from '../context.ts';
import { findOAuthServer } from './find-oauth-server.ts';
import { interruptibly } from '../terminal/interruption.ts';
import { load } from '../load.ts';
import { print, tell, warning } from '../terminal/output.ts';
import { commandFor } from '../wording/phrases.ts';

const KEYCHAIN_LOCKED =
  'the Keychain is locked, so a sign-in that it holds stays. Run `security unlock-keychain`, and sign out again.';

export async function logout(context: Context, name: string): Promise<Outcome> {
  const decision = load(context);
  const launch = findOAuthServer(decision, name);
  const failure = (cause: string, details?: readonly string[]): UserError =>
    new UserError(`The sign-in to "${name}" may still be in use. ${cause}`, details);
  const unfinished = await interruptibly(context, (signal) =>
    signOut(launch, tokenStorage(context, launch), {
      env: decision.env,
      platform: context.platform,
      signal,
      onWarning: (message) => tell(context, [warning(message)]),
    }),
  ).catch((error: unknown) => {
    throw isUserError(error) ? failure(error.message, error.details) : error;
  });
  if (unfinished) {
    const { reason } = unfinished;
    const { delegateToClaude } = await import('./delegate-to-claude.ts');
    return delegateToClaude(context, decision, { command: 'logout', name }, reason, (obstacle) =>
      failure(`It was not deleted, because ${reason}.`, [obstacle]),
    );
  }
  print(context, [`Signed out of "${name}".`]);
  if (credentialsAsLastRead(context).isKeychainLocked) tell(context, [warning(KEYCHAIN_LOCKED)]);
  tell(context, [`To sign in again, run \`${commandFor('login', name)}\`.`]);
  return 0;
}
