// A working copy of the pins that apply here, which gives the changes that were made to it.
import type { Change } from '../edits/changes.ts';
import { objectAt } from '../json.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { pinFolders, pinsPath, type Pin } from './pins-file.ts';

/** A key is a server's name as the file spells it. */
export interface PinTables {
  readonly folders: readonly string[];
  keysIn(folder: string): string[];
  /** Does nothing in a folder whose pins do not apply here. */
  update(folder: string, key: string, change: (pins: readonly Pin[]) => readonly Pin[]): void;
  changes(): Change[];
}

export function pinTables(snapshot: Snapshot): PinTables {
  const folders = pinFolders(snapshot);
  const stored = (folder: string): [string, readonly Pin[]][] =>
    Object.entries(objectAt(snapshot.pins.value, pinsPath(snapshot, folder)) as Record<string, Pin[]>);
  const tables = new Map(folders.map((folder) => [folder, new Map(stored(folder))]));
  const changed = new Set<string>();
  return {
    folders,
    keysIn: (folder) => [...(tables.get(folder)?.keys() ?? [])],
    update: (folder, key, change) => {
      const table = tables.get(folder);
      const pins = table?.get(key) ?? [];
      const next = change(pins);
      if (!table || (next.length === pins.length && JSON.stringify(next) === JSON.stringify(pins))) return;
      changed.add(folder);
      if (next.length > 0) table.set(key, next);
      else table.delete(key);
    },
    changes: () =>
      [...tables]
        .filter(([folder]) => changed.has(folder))
        .map(([folder, table]): Change => {
          const path = pinsPath(snapshot, folder);
          return table.size > 0 ? { op: 'set', path, value: Object.fromEntries(table) } : { op: 'delete', path };
        }),
  };
}
