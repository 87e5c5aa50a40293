import type { RemoteLaunch, TokenStorage } from '@mcpctl/core';
import { tokenStorage } from '@mcpctl/store';
import type { Context } from '../context.ts';

/** Where a health check finds and renews a server's tokens. */
export function signInStorage(context: Context, launch: RemoteLaunch): TokenStorage {
  return {
    ...tokenStorage(context, launch),
    refreshThroughClaude: async () => {
      const { refreshThroughClaude } = await import('./refresh-through-claude.ts');
      await refreshThroughClaude(context, launch.name);
    },
  };
}
