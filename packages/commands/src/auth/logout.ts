import { isUserError, UserError } from '@mcpctl/core';
import { tokenStorage } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { findOAuthServer } from './find-oauth-server.ts';
import { interruptibly } from '../terminal/interruption.ts';
import { load } from '../load.ts';
import { print, tell, warning } from '../terminal/output.ts';
import { commandFor } from '../wording/phrases.ts';

export async function logout(context: Context, name: string): Promise<number> {
  const decision = load(context);
  const launch = findOAuthServer(decision, name);
  const { signOut } = await import('@mcpctl/connect/sign-in');
  await interruptibly(context, (signal) =>
    signOut(launch, tokenStorage(context, launch), {
      env: decision.env,
      platform: context.platform,
      signal,
      onWarning: (message) => tell(context, [warning(message)]),
    }),
  ).catch((error: unknown) => {
    if (!isUserError(error)) throw error;
    throw new UserError(`The sign-in to "${name}" may still be in use. ${error.message}`, error.details);
  });
  print(context, [`Signed out of "${name}".`]);
  tell(context, [`To sign in again, run \`${commandFor('login', name)}\`.`]);
  return 0;
}
