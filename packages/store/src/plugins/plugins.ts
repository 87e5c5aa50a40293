// Finds the plugins that bear on a project: the user's, and those that the repository brings.
import { dirname, join, resolve } from 'node:path';
import {
  arrayAt,
  environmentOf,
  isEnabled,
  isObject,
  layersOf,
  mentionedPluginIds,
  objectAt,
  stringAt,
  type ConfigFile,
  type Folders,
  type Layer,
  type Plugin,
  type Snapshot,
} from '@mcpctl/core';
import { isWithin } from '../files/paths.ts';
import { DISK } from '../files/tree.ts';
import type { Machine } from '../machine.ts';
import { MOST_ENTRIES, type Bounds } from '../repository/bounds.ts';
import { holdsConfigFolder } from '../snapshot/folders.ts';
import { readCredentials } from '../tokens/index.ts';
import { pluginFileReader, readPlugin, type PluginHome } from './plugin-folder.ts';

type Records = Parameters<typeof layersOf>[0] & Pick<Snapshot, 'env'>;

const CATALOGUE = join('.claude-plugin', 'marketplace.json');

export function readPlugins(machine: Machine, records: Records, bounds: Bounds): Plugin[] {
  const { folders, sources } = records;
  const layers = layersOf(records);
  const home: PluginHome = {
    machine,
    tree: bounds.tree,
    folder: pluginsFolder(records, layers),
    secretsOf: (id) => objectAt(readCredentials(machine).value, ['pluginSecrets', id]),
  };
  const ids = mentionedPluginIds(layers);
  const brought = repositoryMarketplaces(home, records, ids).flatMap((catalogue) =>
    marketplacePlugins(home, catalogue, bounds),
  );
  const broughtIds = new Set(brought.map(({ id }) => id));
  const isUsersFolder = holdsConfigFolder(folders.cwd, folders.config);
  return [
    ...installedPlugins(
      home,
      folders,
      ids.filter((id) => !broughtIds.has(id)),
    ),
    ...(sources.includes('user') ? skillsPlugins(home, folders.config) : []),
    ...(sources.includes('project') && !isUsersFolder ? skillsPlugins(home, join(folders.cwd, '.claude'), bounds) : []),
    ...(sources.includes('project') ? brought : []),
  ];
}

/** The plugins that are installed or that the repository brings, and that are off here. */
export function readDisabledPlugins(snapshot: Snapshot): Plugin[] {
  const layers = layersOf(snapshot);
  const home: PluginHome = {
    machine: { home: snapshot.folders.home, platform: snapshot.platform },
    tree: DISK,
    folder: pluginsFolder(snapshot, layers),
    // A plugin that is off starts nothing.
    secretsOf: () => ({}),
  };
  const known = new Set(snapshot.plugins.map(({ id }) => id));
  const others = Object.keys(objectAt(installRecords(home), [])).filter((id) => !known.has(id));
  return [...snapshot.plugins, ...installedPlugins(home, snapshot.folders, others)].filter(
    (plugin) => !isEnabled(plugin, layers),
  );
}

function pluginsFolder(records: Records, layers: readonly Layer[]): string {
  const { config, home } = records.folders;
  const moved = environmentOf(records, layers).CLAUDE_CODE_PLUGIN_CACHE_DIR?.replace(/^~(?=\/|$)/, () => home);
  // A relative path would let each folder choose the user's plugins.
  return moved ? resolve(home, moved) : join(config, 'plugins');
}

function installRecords({ tree, folder }: PluginHome): unknown {
  return tree.readFile('plugin', join(folder, 'installed_plugins.json')).value.plugins;
}

function knownMarketplaces({ tree, folder }: PluginHome): unknown {
  return tree.readFile('plugin', join(folder, 'known_marketplaces.json')).value;
}

function installedPlugins(home: PluginHome, { cwd, project }: Folders, ids: readonly string[]): Plugin[] {
  if (ids.length === 0) return [];
  const [installed, markets] = [installRecords(home), knownMarketplaces(home)];
  const appliesHere = (record: unknown): boolean =>
    stringAt(record, ['scope']) === 'user' || [cwd, project].includes(stringAt(record, ['projectPath']) ?? '');
  return ids.flatMap((id) => {
    const [, name, market = ''] = /^(.+)@([^@]+)$/.exec(id) ?? [];
    const record = arrayAt(installed, [id]).find(appliesHere);
    const location = stringAt(markets, [market, 'installLocation']);
    if (!record || location === undefined) return [];
    const catalogue = home.tree.readFile('plugin', join(location, CATALOGUE));
    const listing = listingsOf(catalogue).find(({ value }) => value.name === name);
    const isInPlace = stringAt(markets, [market, 'source', 'source']) === 'directory';
    const root =
      (isInPlace && listing ? rootOf(listing, catalogue, location) : undefined) ?? stringAt(record, ['installPath']);
    return listing && root !== undefined ? readPlugin(home, { root, scope: 'plugin', id, listing }) : [];
  });
}

function skillsPlugins(home: PluginHome, claudeFolder: string, bounds?: Bounds): Plugin[] {
  const folder = join(claudeFolder, 'skills');
  const entries = home.tree.entriesIn(folder).filter(([, kind]) => kind !== 'file');
  return limited(entries, folder, bounds).flatMap(([name]) =>
    readPlugin(home, { root: join(folder, name), scope: bounds ? 'skills-plugin' : 'plugin', bounds }),
  );
}

/** The catalogues that the repository's settings name, and those within it that Claude Code has on record. */
function repositoryMarketplaces(home: PluginHome, { settings, folders }: Records, ids: readonly string[]): string[] {
  const { cwd, checkout, project } = folders;
  const files = [settings.project, settings.nearLocal, settings.local].filter(
    (file) => file?.kind === 'project-settings',
  );
  const roots = [checkout ?? cwd, project].filter(
    (root) => !isWithin(root, folders.home) && !isWithin(root, home.folder),
  );
  const isInside = (path: string): boolean => roots.some((root) => isWithin(root, path));
  const cataloguesIn = (markets: unknown): string[] =>
    Object.values(objectAt(markets, [])).flatMap((market) => {
      const { source, path } = objectAt(market, ['source']);
      if (typeof path !== 'string' || path.includes('\0')) return [];
      return source === 'directory' ? [resolve(cwd, path, CATALOGUE)] : source === 'file' ? [resolve(cwd, path)] : [];
    });
  const declared = files.flatMap((file) =>
    // A folder elsewhere that the user's own local settings name is the user's.
    cataloguesIn(file?.value.extraKnownMarketplaces).filter((path) => file === settings.project || isInside(path)),
  );
  const recorded = ids.length > 0 ? cataloguesIn(knownMarketplaces(home)).filter(isInside) : [];
  return [...new Set([...declared, ...recorded])];
}

function marketplacePlugins(home: PluginHome, path: string, repository: Bounds): Plugin[] {
  const location = dirname(dirname(path));
  const bounds = repository.including(location);
  const catalogue = pluginFileReader(home.tree, bounds)(path);
  return limited(listingsOf(catalogue), path, bounds).flatMap((listing) => {
    const root = rootOf(listing, catalogue, location);
    const id = `${stringAt(listing.value, ['name'])}@${stringAt(catalogue.value, ['name'])}`;
    return root === undefined ? [] : readPlugin(home, { root, scope: 'marketplace-plugin', id, listing, bounds });
  });
}

/** Each as if it were a file of its own. */
function listingsOf(catalogue: ConfigFile): ConfigFile[] {
  return arrayAt(catalogue.value, ['plugins'])
    .filter(isObject)
    .map((value) => ({ ...catalogue, value }));
}

/** Nothing for a plugin that is fetched from elsewhere. */
function rootOf(listing: ConfigFile, catalogue: ConfigFile, location: string): string | undefined {
  const source = stringAt(listing.value, ['source']);
  const base = source?.startsWith('.') ? '' : (stringAt(catalogue.value, ['metadata', 'pluginRoot']) ?? '');
  return source === undefined || `${base}${source}`.includes('\0') ? undefined : resolve(location, base, source);
}

function limited<Item>(items: readonly Item[], path: string, bounds?: Bounds): readonly Item[] {
  if (items.length > MOST_ENTRIES) {
    bounds?.giveUp('repository-plugin', path, `holds more than the limit of ${MOST_ENTRIES} plugins`);
  }
  return items.slice(0, MOST_ENTRIES);
}
