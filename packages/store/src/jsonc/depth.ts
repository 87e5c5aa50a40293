import type { FileProblem } from '@mcpctl/core';

export const MAX_DEPTH = 256;
export const TOO_DEEP: FileProblem = {
  kind: 'too-deep',
  cause: `is nested deeper than the limit of ${MAX_DEPTH} levels`,
};

/** Whether a JSON value has more than `levels` levels of objects and arrays. */
export function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (levels <= 0) return true;
  // Plain loops, as this visits every value of a large `.claude.json`.
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) if (isDeeperThan(value[index], levels - 1)) return true;
  } else {
    for (const key in value) if (isDeeperThan(value[key as keyof object], levels - 1)) return true;
  }
  return false;
}
