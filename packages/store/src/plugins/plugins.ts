// Finds the plugins that bear on a project: the user's, and those that the repository brings.
import { join, resolve } from 'node:path';
import {
  arrayAt,
  environmentOf,
  isEnabled,
  layersOf,
  mentionedPluginIds,
  objectAt,
  stringAt,
  type Folders,
  type Layer,
  type Plugin,
  type Snapshot,
} from '@mcpctl/core';
import { DISK } from '../files/tree.ts';
import type { Machine } from '../machine.ts';
import type { Bounds } from '../repository/bounds.ts';
import { holdsConfigFolder } from '../snapshot/folders.ts';
import { readCredentials } from '../tokens/index.ts';
import {
  CATALOGUE,
  knownMarketplaces,
  listingsOf,
  marketplacePlugins,
  repositoryMarketplaces,
  rootOf,
} from './marketplaces.ts';
import { limited, readPlugin, type PluginHome } from './plugin-folder.ts';

type Records = Parameters<typeof layersOf>[0] & Pick<Snapshot, 'env'>;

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
  const own = [
    ...installedPlugins(
      home,
      folders,
      ids.filter((id) => !broughtIds.has(id)),
    ),
    ...(sources.includes('user') ? skillsPlugins(home, folders.config) : []),
  ];
  if (!sources.includes('project')) return own;
  const isUsersFolder = holdsConfigFolder(folders.cwd, folders.config);
  const skills = isUsersFolder ? [] : skillsPlugins(home, join(folders.cwd, '.claude'), bounds);
  const usersPlugins = skills.length > 0 ? [...own, ...otherInstalledPlugins(home, folders, ids)] : [];
  const taken = new Set(usersPlugins.map(({ name }) => name));
  return [...own, ...skills.map((plugin) => ({ ...plugin, isHidden: taken.has(plugin.name) })), ...brought];
}

/** The plugins that are installed or that the repository brings, and that are off here. */
export function readDisabledPlugins(snapshot: Snapshot): Plugin[] {
  const layers = layersOf(snapshot);
  const { folders, platform, plugins } = snapshot;
  const home = { machine: { home: folders.home, platform }, tree: DISK, folder: pluginsFolder(snapshot, layers) };
  const others = otherInstalledPlugins(
    home,
    folders,
    plugins.map(({ id }) => id),
  );
  return [...plugins, ...others].filter((plugin) => !plugin.isHidden && !isEnabled(plugin, layers));
}

/** These are off, so they need no secrets. */
function otherInstalledPlugins(
  place: Omit<PluginHome, 'secretsOf'>,
  folders: Folders,
  known: readonly string[],
): Plugin[] {
  const home = { ...place, secretsOf: () => ({}) };
  const others = Object.keys(objectAt(installRecords(home), [])).filter((id) => !known.includes(id));
  return installedPlugins(home, folders, others);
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
