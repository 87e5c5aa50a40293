import { runDetached } from '@mcpctl/connect/foreground';
import type { Context } from '../context.ts';
import { load } from '../load.ts';
import { claudeCommand } from './delegate-to-claude.ts';

/**
 * `claude mcp get` refreshes the tokens of the one server that it checks, where `list` would start them all. It is never
 * ended, since it may have spent the old refresh token and not yet stored the new one.
 */
export async function refreshThroughClaude(context: Context, name: string): Promise<void> {
  const { env, cwd, platform } = context;
  const purpose = 'Writing a Keychain item of over 4 KiB';
  await runDetached({
    ...claudeCommand(context, load(context), { command: 'get', name }, purpose),
    env,
    cwd,
    platform,
  });
}
