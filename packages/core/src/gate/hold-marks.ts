// A hold is a rejection or a deny rule of ours, marked by a second item in the same list. Claude Code obeys the one and
// has no use for the other, and whatever clears the list clears both, so no record of a hold can go stale.
import { isObject, isString, type JsonObject } from '../json.ts';
import { DENIED, REJECTED } from '../snapshot/settings.ts';
import { sha256Hex } from '../text/sha256.ts';

export const HOLD_PREFIX = 'mcpctl-hold:';
export const HOLD_KEYS = [REJECTED, DENIED] as const;

/** An item of one of the two lists: a name, or a deny rule. */
export type ListItem = string | JsonObject;

export function markOf(item: ListItem): ListItem {
  const mark = HOLD_PREFIX + (nameOf(item) ?? sha256Hex(JSON.stringify(item)).slice(0, 16));
  return isString(item) ? mark : { serverName: mark };
}

/** A list's holds, their marks, and the items that are somebody's own. */
export function splitHolds(list: unknown): Record<'held' | 'marks' | 'own', ListItem[]> {
  const items = [list].flat().filter((item) => isString(item) || isObject(item));
  const marks = new Set(items.map(nameOf).filter((name) => name?.startsWith(HOLD_PREFIX)));
  if (marks.size === 0) return { held: [], marks: [], own: items };
  const held = new Set<ListItem>();
  // Longest first: a server that is named like a mark, and held, must not pass for the mark of another.
  for (const item of items.toSorted((a, b) => (nameOf(b)?.length ?? 0) - (nameOf(a)?.length ?? 0))) {
    if (!marks.has(nameOf(markOf(item)))) continue;
    held.add(item);
    marks.delete(nameOf(item));
  }
  return {
    held: items.filter((item) => held.has(item)),
    marks: items.filter((item) => marks.has(nameOf(item))),
    own: items.filter((item) => !held.has(item) && !marks.has(nameOf(item))),
  };
}

/** Settings as their owner wrote them, in which a held server keeps its true state. */
export function withoutHolds(settings: JsonObject): JsonObject {
  return withLists(settings, ({ own }) => own);
}

/** Settings as Claude Code takes them, to which a hold is a rejection like any other. */
export function withHoldsAsRejections(settings: JsonObject): JsonObject {
  return withLists(settings, ({ own, held }) => [...own, ...held]);
}

function withLists(settings: JsonObject, keep: (list: ReturnType<typeof splitHolds>) => ListItem[]): JsonObject {
  return HOLD_KEYS.reduce((result, key) => {
    if (settings[key] === undefined) return result;
    const list = splitHolds(settings[key]);
    return list.marks.length > 0 ? { ...result, [key]: keep(list) } : result;
  }, settings);
}

function nameOf(item: ListItem): string | undefined {
  if (isString(item)) return item;
  return isString(item.serverName) ? item.serverName : undefined;
}
