import { isObject, valueAt, type KeyPath } from '../json.ts';
import type { ToolRecords } from './tool-records.ts';

export interface ToolChange {
  readonly server: string;
  readonly tool: string;
  readonly change: 'added' | 'changed' | 'removed';
  /** All fields of an added tool, and none of a removed one. */
  readonly fields: readonly FieldChange[];
}

/** A field that is new has no `before`, and one that has gone no `after`. */
interface FieldChange {
  readonly path: KeyPath;
  readonly before?: unknown;
  readonly after?: unknown;
}

/** A server that is missing on one side counts as having no tools there. */
export function changesIn(recorded: ToolRecords, current: ToolRecords): ToolChange[] {
  const servers = [...new Set([...current.keys(), ...recorded.keys()])].sort();
  return servers.flatMap((server) => {
    const [before, after] = [definitionsOf(recorded, server), definitionsOf(current, server)];
    return [...new Set([...after.keys(), ...before.keys()])].flatMap((tool) => {
      const [was, is] = [before.get(tool) ?? [], after.get(tool) ?? []];
      const present = is.flatMap((definition, index): ToolChange[] => {
        const isNew = index >= was.length;
        const fields = changedValues(isNew ? {} : was[index], definition, []);
        return isNew || fields.length > 0 ? [{ server, tool, change: isNew ? 'added' : 'changed', fields }] : [];
      });
      const gone = was.slice(is.length).map((): ToolChange => ({ server, tool, change: 'removed', fields: [] }));
      return [...present, ...gone];
    });
  });
}

/** By name, which a server may use more than once. */
function definitionsOf(records: ToolRecords, server: string): Map<string, unknown[]> {
  const byName = new Map<string, unknown[]>();
  for (const { name, definition } of records.get(server) ?? []) {
    const definitions = byName.get(name) ?? [];
    definitions.push(definition);
    byName.set(name, definitions);
  }
  return byName;
}

function changedValues(before: unknown, after: unknown, path: KeyPath): FieldChange[] {
  if (!isObject(before) || !isObject(after)) {
    return JSON.stringify(before) === JSON.stringify(after) ? [] : [{ path, before, after }];
  }
  const keys = [...new Set([...Object.keys(after), ...Object.keys(before)])];
  return keys.flatMap((key) => changedValues(valueAt(before, [key]), valueAt(after, [key]), [...path, key]));
}
