import { isString, objectAt, valueAt, type JsonObject } from '../json.ts';
import { projectPath } from './project-key.ts';
import type { ConfigFile, Place, Snapshot, Source } from './snapshot.ts';

export const ENABLED = 'enabledMcpjsonServers';
export const REJECTED = 'disabledMcpjsonServers';
export const ALL = 'enableAllProjectMcpServers';
export const APPROVAL_KEYS = [ENABLED, REJECTED, ALL] as const;

/** One file's share of a settings source. */
export interface Layer extends Place {
  readonly source: Source;
  readonly values: JsonObject;
}

export type SettingsRecords = Pick<Snapshot, 'platform' | 'folders' | 'sources' | 'state' | 'settings'>;

/** The settings that apply, weakest first. */
export function layersOf(records: SettingsRecords): Layer[] {
  const { user, project, nearLocal, local, flag, managed } = records.settings;
  const layers = [
    ...fileLayer('user', user),
    ...fileLayer('project', project),
    ...fileLayer('local', nearLocal),
    legacyLayer(records),
    ...fileLayer('local', local),
    ...fileLayer('flag', flag),
    ...managed.flatMap((file) => fileLayer('managed', file)),
  ];
  return layers.filter(({ source }) => source === 'flag' || source === 'managed' || records.sources.includes(source));
}

/** The files among the layers, without `.claude.json`. */
export function settingsFilesOf(records: SettingsRecords): ConfigFile[] {
  return layersOf(records).flatMap(({ file }) => (file.kind === 'state' ? [] : [file]));
}

/** Where the user's answers may stand: the local settings files, and the project's record in `.claude.json`. */
export function localPlaces(records: SettingsRecords): Place[] {
  return layersOf({ ...records, sources: ['local'] }).filter(({ source }) => source === 'local');
}

export function fromSources(layers: readonly Layer[], ...sources: Source[]): Layer[] {
  return layers.filter(({ source }) => sources.includes(source));
}

/** The strongest layer that sets a key. */
export function strongest(layers: readonly Layer[], key: string): Layer | undefined {
  return layers.findLast(({ values }) => values[key] !== undefined);
}

/** An object-valued setting with the keys of every layer. */
export function mergedObject(layers: readonly Layer[], ...path: string[]): JsonObject {
  return Object.fromEntries(layers.flatMap(({ values }) => Object.entries(objectAt(values, path))));
}

export function keyOf(place: Place, ...keys: string[]): Place {
  return { file: place.file, path: [...place.path, ...keys] };
}

export function valueOf({ file, path }: Place): unknown {
  return valueAt(file.value, path);
}

/** The names in a list. A lone string is one name. */
export function namesIn(list: unknown): string[] {
  return (Array.isArray(list) ? list : [list]).filter(isString);
}

function fileLayer(source: Source, file: ConfigFile | undefined): Layer[] {
  return file ? [{ source, file, path: [], values: file.value }] : [];
}

/** Older versions of Claude Code kept the three keys in `.claude.json`, where a `false` means nothing. */
function legacyLayer(records: SettingsRecords): Layer {
  const path = projectPath(records);
  const record = objectAt(records.state.value, path);
  const values = { [ENABLED]: record[ENABLED], [REJECTED]: record[REJECTED], [ALL]: record[ALL] === true || undefined };
  return { source: 'local', file: records.state, path, values };
}
