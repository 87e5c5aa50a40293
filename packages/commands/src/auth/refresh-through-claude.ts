import { outputOf } from '@mcpctl/connect/foreground';
import type { Context } from '../context.ts';
import { load } from '../load.ts';
import { claudeCommand } from './hand-on.ts';

/** `claude mcp get` refreshes the tokens of the one server that it checks, where `list` would start them all. */
export async function refreshThroughClaude(context: Context, name: string): Promise<void> {
  const { env, cwd, platform } = context;
  const purpose = 'Writing a Keychain item of over 4 KiB';
  await outputOf({ ...claudeCommand(context, load(context), { command: 'get', name }, purpose), env, cwd, platform });
}
