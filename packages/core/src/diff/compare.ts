// What a repository would run now that it would not at a revision.
import type { FieldChange } from '../approval/review-types.ts';
import type { FileChange } from '../pins/pins.ts';
import type { Place, Snapshot } from '../snapshot/snapshot.ts';
import { configFiles, problemChanges, skippingChanges } from './file-changes.ts';
import type { ComparedField, Item } from './item.ts';
import { ownPart } from './own-part.ts';
import { serverItems } from './server-items.ts';
import { settingsItems } from './settings-items.ts';

/** One folder of a checkout, at the revision and now. */
export interface SnapshotPair {
  readonly old: Snapshot;
  readonly current: Snapshot;
}

export interface RepositoryChange {
  readonly kind: Item['kind'] | 'file';
  readonly change: 'added' | 'removed' | 'changed' | 'unreadable';
  /** A file has none. */
  readonly name?: string;
  readonly place: Place;
  /** Masked. */
  readonly fields: readonly FieldChange[];
  /** The files that it names, where they differ. */
  readonly files: readonly FileChange[];
}

/** Give the outer folders first: what several folders see is judged from the first. */
export function compareRepository(folders: readonly SnapshotPair[]): RepositoryChange[] {
  const pairs = folders.map(({ old, current }) => ({ old: ownPart(old), current: ownPart(current) }));
  const [oldItems, items] = [itemsOf(pairs, 'old'), itemsOf(pairs, 'current')];
  // All of a folder's paths at once, so that git starts only once for them.
  const paths = new Map(pairs.map((pair) => [pair, [] as (readonly string[])[]]));
  for (const item of items.values()) paths.get(item.pair)?.push(item.paths);
  for (const [{ current }, lists] of paths) current.filesAt(lists.flat());

  const present = [...items].flatMap(([key, item]): RepositoryChange[] => {
    const { kind, name, place } = item;
    const old = oldItems.get(key);
    const [fields, files] = [differingFields(old?.fields ?? [], item.fields), differingFiles(item.paths, item.pair)];
    if (old && fields.length + files.length === 0) return [];
    return [{ kind, change: old ? 'changed' : 'added', name, place, fields, files }];
  });
  const [oldFiles, files] = [
    configFiles(pairs.map(({ old }) => old)),
    configFiles(pairs.map(({ current }) => current)),
  ];
  const removed = [...oldItems]
    // What stood in a file that is now unreadable may be there still.
    .filter(([key, { place }]) => !items.has(key) && !files.get(place.file.path)?.problem)
    .map(([, { kind, name, place, fields }]): RepositoryChange => {
      return { kind, change: 'removed', name, place, fields: differingFields(fields, []), files: [] };
    });
  const withItems = new Set([...items.values()].map(({ place }) => place.file.path));
  const wholeFiles = [...new Map([...oldFiles, ...files])].flatMap(([path, file]): RepositoryChange[] => {
    const [old, current] = [oldFiles.get(path), files.get(path)];
    const problems = problemChanges(old, current);
    const fields =
      problems.length === 0 && old && current && withItems.has(path) ? skippingChanges(old, current) : problems;
    const change = current?.problem ? 'unreadable' : 'changed';
    return fields.length > 0 ? [{ kind: 'file', change, place: { file, path: [] }, fields, files: [] }] : [];
  });
  return [...wholeFiles, ...present, ...removed];
}

/** By a key that is the same on both sides. */
function itemsOf(pairs: readonly SnapshotPair[], side: keyof SnapshotPair): Map<string, Item & { pair: SnapshotPair }> {
  const items: ReturnType<typeof itemsOf> = new Map();
  for (const pair of pairs) {
    // An agent or a plugin can define one name twice.
    const seen = new Map<string, number>();
    for (const item of [...serverItems(pair[side]), ...settingsItems(pair[side])]) {
      const identity = JSON.stringify([item.kind, item.place.file.path, item.name]);
      seen.set(identity, (seen.get(identity) ?? 0) + 1);
      const key = `${identity}${seen.get(identity)}`;
      if (!items.has(key)) items.set(key, { ...item, pair });
    }
  }
  return items;
}

function differingFields(old: readonly ComparedField[], current: readonly ComparedField[]): FieldChange[] {
  const only = (fields: typeof old, others: typeof old, change: FieldChange['change']): FieldChange[] => {
    const shared = new Set(others.map(({ label, exact }) => `${label}\n${exact}`));
    return fields
      .filter(({ label, exact }) => !shared.has(`${label}\n${exact}`))
      .map(({ label, value }) => ({ change, label, value }));
  };
  return [...only(old, current, 'removed'), ...only(current, old, 'added')];
}

function differingFiles(paths: readonly string[], { old, current }: SnapshotPair): FileChange[] {
  const versionsIn = ({ filesAt }: Snapshot): Map<string, string | undefined> => {
    const found = filesAt(paths);
    return new Map(paths.flatMap((path) => found.get(path) ?? []).map(({ path, version }) => [path, version]));
  };
  const [earlier, now] = [versionsIn(old), versionsIn(current)];
  return [...new Set([...now.keys(), ...earlier.keys()])]
    .map((path) => ({ path, from: earlier.get(path), to: now.get(path) }))
    .filter(({ from, to }) => from !== to);
}
