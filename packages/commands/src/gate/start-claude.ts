import { runInForeground } from '@mcpctl/connect/foreground';
import { UserError } from '@mcpctl/core';
import { environmentFor, findRealClaude } from '@mcpctl/store';
import type { Context, Outcome } from '../context.ts';

export function findClaude({ env, self }: Context, purpose: string): string {
  const claude = findRealClaude(env, self);
  if (claude === undefined) {
    throw new UserError(`${purpose} needs Claude Code itself, and there is no \`claude\` on PATH.`);
  }
  return claude;
}

export async function startClaude(
  { env, cwd, platform, onSignal }: Context,
  command: string,
  args: readonly string[],
): Promise<Outcome> {
  const exit = await runInForeground({ command, args, env: environmentFor(command, env), cwd, platform, onSignal });
  return 'signal' in exit ? exit.signal : exit.code;
}
