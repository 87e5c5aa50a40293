import type { RemoteLaunch, TokenStorage } from '@mcpctl/core';
import { contextFrom, type ConnectOptions } from '../context.ts';
import { NO_ROOM, type LeftToClaude } from './needs-claude.ts';
import { underRefreshLock } from './refresh-lock.ts';

/** Deletes the sign-in, then revokes its tokens. */
export async function signOut(
  launch: RemoteLaunch,
  tokens: TokenStorage,
  options: ConnectOptions,
): Promise<LeftToClaude | undefined> {
  if (!tokens.read()) return undefined;
  const context = contextFrom(options);
  const signIn = await underRefreshLock(tokens, context.signal, async () => {
    const stored = tokens.read();
    return (await tokens.write(undefined)) ? stored : 'no-room';
  });
  if (signIn === 'no-room') return { reason: NO_ROOM };
  if (signIn?.accessToken || signIn?.refreshToken) {
    const { revokeOrWarn } = await import('./revoke.ts');
    await revokeOrWarn(signIn, launch, tokens, context);
  }
  return undefined;
}
