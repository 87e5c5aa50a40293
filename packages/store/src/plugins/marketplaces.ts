// Marketplaces, and the plugins of those that lie within a repository.
import { dirname, join, resolve } from 'node:path';
import { arrayAt, isObject, objectAt, stringAt, type ConfigFile, type Plugin, type Snapshot } from '@mcpctl/core';
import { isWithin } from '../files/paths.ts';
import type { Bounds } from '../repository/bounds.ts';
import { limited, pluginFileReader, readPlugin, type PluginHome } from './plugin-folder.ts';

export const CATALOGUE = join('.claude-plugin', 'marketplace.json');

export function knownMarketplaces({ tree, folder }: PluginHome): unknown {
  return tree.readFile('plugin', join(folder, 'known_marketplaces.json')).value;
}

/** The catalogues that the repository's settings name, and those within it that Claude Code has on record. */
export function repositoryMarketplaces(
  home: PluginHome,
  { settings, folders }: Pick<Snapshot, 'settings' | 'folders'>,
  ids: readonly string[],
): string[] {
  const { cwd, checkout, project } = folders;
  const files = [settings.project, settings.nearLocal, settings.local].filter(
    (file) => file?.kind === 'project-settings',
  );
  const isInside = (path: string): boolean =>
    [checkout ?? cwd, project].some(
      (root) => isWithin(root, path) && !isWithin(root, folders.home) && !isWithin(root, home.folder),
    );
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

export function marketplacePlugins(home: PluginHome, path: string, repository: Bounds): Plugin[] {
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
export function listingsOf(catalogue: ConfigFile): ConfigFile[] {
  return arrayAt(catalogue.value, ['plugins'])
    .filter(isObject)
    .map((value) => ({ ...catalogue, value }));
}

/** Nothing for a plugin that is fetched from elsewhere. */
export function rootOf(listing: ConfigFile, catalogue: ConfigFile, location: string): string | undefined {
  const source = stringAt(listing.value, ['source']);
  const base = source?.startsWith('.') ? '' : (stringAt(catalogue.value, ['metadata', 'pluginRoot']) ?? '');
  return source === undefined || `${base}${source}`.includes('\0') ? undefined : resolve(location, base, source);
}
