import { runInForeground } from '@mcpctl/connect/foreground';
import { UserError } from '@mcpctl/core';
import { findRealClaude } from '@mcpctl/store';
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
  const exit = await runInForeground({ command, args, env, cwd, platform, onSignal });
  return 'signal' in exit ? exit.signal : exit.code;
}

/** For `serve` and `add --web`, which need Claude Code's own tools or its account. */
export function passToClaude(context: Context, purpose: string, args: readonly string[]): Promise<Outcome> {
  return startClaude(context, findClaude(context, purpose), args);
}
