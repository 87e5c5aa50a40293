import type { Context } from '../context.ts';
import { styled, type Span } from '../terminal/output.ts';

/** Claude Code marks success only on a terminal. */
export function tick(context: Context): Span[] {
  return context.isTerminal('stdout') ? [styled('green', '✔ ')] : [];
}
