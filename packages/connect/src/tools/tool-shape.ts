import { isObject, mapValues, nestsDeeperThan } from '@mcpctl/core';
import { specTypeSchemas } from '@modelcontextprotocol/client';

/** Leaves room for the file around a tool, which may be 256 levels deep. */
const MAX_DEPTH = 250;
export const TOO_DEEP = `is nested more than ${MAX_DEPTH} deep`;

/** Why the protocol does not allow this tool. The answer follows the tool's name in a sentence. */
export function shapeProblem(tool: unknown): string | undefined {
  if (!isObject(tool)) return 'is not an object';
  if (isTooDeep(tool)) return TOO_DEEP;
  const [issue] = specTypeSchemas.Tool['~standard'].validate(withoutNulls(tool)).issues ?? [];
  if (!issue) return undefined;
  const keys = issue.path?.map((step) => String(isObject(step) ? step.key : step)) ?? [];
  return `has no valid ${keys.slice(0, 2).join('.')}`;
}

/** Claude Code takes `null` for a missing field in a tool, and in the objects directly inside it. */
function withoutNulls(value: unknown, levels = 2): unknown {
  if (levels === 0 || !isObject(value)) return value;
  const present = Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null));
  return mapValues(present, (field) => withoutNulls(field, levels - 1));
}

export function isTooDeep(tool: unknown): boolean {
  return nestsDeeperThan(tool, MAX_DEPTH);
}
