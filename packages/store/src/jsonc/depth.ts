import type { FileProblem } from '@mcpctl/core';
import { endOfValue, nextToken } from './skim.ts';

export const MAX_DEPTH = 256;
export const TOO_DEEP: FileProblem = {
  kind: 'too-deep',
  cause: `is nested deeper than the limit of ${MAX_DEPTH} levels`,
};

/** Whether JSON text has more than `levels` levels of objects and arrays. Parsed, each level would take 100 bytes. */
export function isDeeperThan(text: string, levels: number): boolean {
  return endOfValue(text, nextToken(text, 0), levels) < 0;
}
