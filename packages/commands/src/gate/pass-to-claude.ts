import type { Context, Outcome } from '../context.ts';
import { findClaude, startClaude } from './start-claude.ts';

/** For `serve` and `add --web`, which need Claude Code's own tools or its account. */
export function passToClaude(context: Context, purpose: string, args: readonly string[]): Promise<Outcome> {
  return startClaude(context, findClaude(context, purpose), args);
}
