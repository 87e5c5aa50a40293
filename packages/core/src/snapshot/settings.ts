// The keys that we read from settings files, and who may supply each.
import { isString, objectAt, valueAt, type JsonObject } from '../json.ts';
import { projectPath } from './project-key.ts';
import type { ConfigFile, Place, Snapshot, Source } from './snapshot.ts';

export const ENABLED = 'enabledMcpjsonServers';
export const REJECTED = 'disabledMcpjsonServers';
export const ALL = 'enableAllProjectMcpServers';
export const DENIED = 'deniedMcpServers';
export const ALLOWED = 'allowedMcpServers';

/**
 * - `anyone`: it can only take away, or names servers that still need approval.
 * - `trusted`: it grants something, so a repository's files count only once the folder is trusted.
 * - `user`: it steers the user's own servers, so a repository's files never count.
 * - `organization`: only managed settings count.
 */
export const KEY_SUPPLIERS = {
  [REJECTED]: 'anyone',
  [DENIED]: 'anyone',
  extraKnownMarketplaces: 'anyone',
  disableAllHooks: 'anyone',
  [ENABLED]: 'trusted',
  [ALL]: 'trusted',
  [ALLOWED]: 'trusted',
  enabledPlugins: 'trusted',
  env: 'user',
  pluginConfigs: 'user',
  managedMcpServers: 'organization',
  allowManagedMcpServersOnly: 'organization',
  strictPluginOnlyCustomization: 'organization',
} as const;

export type SettingKey = keyof typeof KEY_SUPPLIERS;
export type Settings = Readonly<Partial<Record<SettingKey, unknown>>>;

/** Where one file's share of a settings source stands. */
export interface SettingsPlace extends Place {
  readonly source: Source;
}

export interface Layer extends SettingsPlace {
  /** What it may supply here. The rules read settings from nowhere else. */
  readonly values: Settings;
  /** What it would grant if it could, and why it cannot. */
  readonly ignored?: { readonly reason: 'untrusted-folder' | 'mistyped-file'; readonly values: Settings };
}

export type SettingsRecords = Pick<Snapshot, 'platform' | 'folders' | 'sources' | 'state' | 'settings'>;

/** The settings that apply, weakest first. */
export function settingsPlaces(records: SettingsRecords): SettingsPlace[] {
  const { user, project, nearLocal, local, flag, managed } = records.settings;
  const whole = (source: Source, file: ConfigFile | undefined): SettingsPlace[] =>
    file ? [{ source, file, path: [] }] : [];
  const places: SettingsPlace[] = [
    ...whole('user', user),
    ...whole('project', project),
    ...whole('local', nearLocal),
    // Older versions of Claude Code kept the three keys in `.claude.json`.
    { source: 'local', file: records.state, path: projectPath(records) },
    ...whole('local', local),
    ...whole('flag', flag),
    ...managed.flatMap((file) => whole('managed', file)),
  ];
  return places.filter(({ source }) => source === 'flag' || source === 'managed' || records.sources.includes(source));
}

/** The settings files that apply, without `.claude.json`. */
export function settingsFilesOf(records: SettingsRecords): ConfigFile[] {
  return settingsPlaces(records).flatMap(({ file }) => (file.kind === 'state' ? [] : [file]));
}

/** Where the user's answers may stand: the local settings files, and the project's record in `.claude.json`. */
export function localPlaces(records: SettingsRecords): Place[] {
  return settingsPlaces({ ...records, sources: ['local'] }).filter(({ source }) => source === 'local');
}

/** The strongest layer that sets a key. */
export function strongest(layers: readonly Layer[], key: SettingKey): Layer | undefined {
  return layers.findLast(({ values }) => values[key] !== undefined);
}

/** An object-valued setting with the keys of every layer. */
export function mergedObject(layers: readonly Layer[], key: SettingKey, ...path: string[]): JsonObject {
  return Object.fromEntries(layers.flatMap(({ values }) => Object.entries(objectAt(values[key], path))));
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
