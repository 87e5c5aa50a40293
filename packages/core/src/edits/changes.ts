// What an edit means, apart from how a file spells it. The editor checks its own work against this.
import { UserError } from '../errors.ts';
import { isAmong, isObject, isString, valueAt, type JsonObject, type KeyPath } from '../json.ts';
import { mapFiles, type ConfigFile, type Snapshot } from '../snapshot/snapshot.ts';

/** Every change can be made twice with no further effect. */
export type Change =
  | { readonly op: 'set'; readonly path: KeyPath; readonly value: unknown }
  | { readonly op: 'delete'; readonly path: KeyPath }
  | { readonly op: 'include' | 'exclude'; readonly path: KeyPath; readonly items: readonly unknown[] }
  /** One item of a list, if it still is `from`. */
  | {
      readonly op: 'replace';
      readonly path: KeyPath;
      readonly index: number;
      readonly from: string;
      readonly to: string;
    };

export interface FileEdit {
  readonly file: ConfigFile;
  readonly changes: readonly Change[];
  /** Also drops the file's trailing commas, which changes no value. */
  readonly dropTrailingCommas?: boolean;
}

/** The file's value after the changes: the very same object if they change nothing. */
export function applyChanges({ path: fileName, value }: ConfigFile, changes: readonly Change[]): JsonObject {
  return changes.reduce((root, change) => {
    const current = valueAt(root, change.path);
    const next = nextValue(current, change, fileName);
    return next === current ? root : withValue(root, change.path, next, fileName);
  }, value);
}

/** The snapshot as it would be read after the edits. */
export function applyEdits(snapshot: Snapshot, edits: readonly FileEdit[]): Snapshot {
  return mapFiles(snapshot, (file) => {
    const changes = edits.flatMap((edit) => (edit.file.path === file.path ? edit.changes : []));
    return changes.length > 0 ? { ...file, value: applyChanges(file, changes) } : file;
  });
}

function nextValue(current: unknown, change: Change, fileName: string): unknown {
  switch (change.op) {
    case 'delete':
      return undefined;
    case 'set':
      return current !== undefined && JSON.stringify(current) === JSON.stringify(change.value) ? current : change.value;
    case 'include': {
      const list = asList(current);
      if (!list) throw new UserError(`Cannot edit ${fileName}: "${change.path.at(-1)}" is not a list.`);
      const isPresent = isAmong(list);
      const missing = [...new Set(change.items)].filter((item) => !isPresent(item));
      return missing.length > 0 ? [...list, ...missing] : current;
    }
    case 'exclude': {
      const list = asList(current) ?? [];
      const isUnwanted = isAmong(change.items);
      const kept = list.filter((item) => !isUnwanted(item));
      return kept.length < list.length ? kept : current;
    }
    case 'replace': {
      const { index, from, to } = change;
      return Array.isArray(current) && current[index] === from && from !== to ? current.with(index, to) : current;
    }
  }
}

function asList(value: unknown): readonly unknown[] | undefined {
  if (value === undefined || value === null) return [];
  if (isString(value)) return [value];
  return Array.isArray(value) ? value : undefined;
}

function withValue(parent: JsonObject, [key = '', ...rest]: KeyPath, value: unknown, fileName: string): JsonObject {
  if (rest.length === 0) {
    if (value !== undefined) return { ...parent, [key]: value };
    const { [key]: _removed, ...others } = parent;
    return others;
  }
  const child = Object.hasOwn(parent, key) ? parent[key] : {};
  if (!isObject(child)) throw new UserError(`Cannot edit ${fileName}: "${key}" is not an object.`);
  return { ...parent, [key]: withValue(child, rest, value, fileName) };
}
