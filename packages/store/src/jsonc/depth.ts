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
  if (Array.isArray(value)) return value.some((item) => isDeeperThan(item, levels - 1));
  for (const key in value) if (isDeeperThan(value[key as keyof object], levels - 1)) return true;
  return false;
}
