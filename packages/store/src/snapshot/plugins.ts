import { join, resolve } from 'node:path';
import {
  arrayAt,
  isObject,
  isString,
  objectAt,
  stringAt,
  valueAt,
  type ConfigFile,
  type Folders,
  type Place,
  type Plugin,
} from '@mcpctl/core';
import { isWithin } from '../files/paths.ts';
import { readFile } from '../files/read-file.ts';

/** The enabled plugins that are installed for this user or this project. */
export function readPlugins(enabledIds: readonly string[], { config, cwd, project }: Folders): Plugin[] {
  if (enabledIds.length === 0) return [];
  const folder = join(config, 'plugins');
  const installed = readFile('plugin', join(folder, 'installed_plugins.json')).value;
  const markets = readFile('plugin', join(folder, 'known_marketplaces.json')).value;
  const catalogues = new Map<string, ConfigFile>();
  const appliesHere = (record: unknown): boolean =>
    stringAt(record, ['scope']) === 'user' || [cwd, project].includes(stringAt(record, ['projectPath']) ?? '');

  return enabledIds.flatMap((id): Plugin[] => {
    const [, pluginId, market = ''] = /^(.+)@([^@]+)$/.exec(id) ?? [];
    const record = arrayAt(installed, ['plugins', id]).find(appliesHere);
    const location = stringAt(markets, [market, 'installLocation']);
    if (pluginId === undefined || !record || location === undefined) return [];

    const catalogue =
      catalogues.get(market) ?? readFile('plugin', join(location, '.claude-plugin', 'marketplace.json'));
    catalogues.set(market, catalogue);
    const listing = arrayAt(catalogue.value, ['plugins']).find((each) => stringAt(each, ['name']) === pluginId);
    const inMarket =
      stringAt(markets, [market, 'source', 'source']) === 'directory' ? stringAt(listing, ['source']) : undefined;
    const root = inMarket === undefined ? stringAt(record, ['installPath']) : resolve(location, inMarket);
    if (!isObject(listing) || root === undefined) return [];

    const ownManifest = readFile('plugin', join(root, '.claude-plugin', 'plugin.json'));
    const manifest = ownManifest.exists ? ownManifest : { ...catalogue, value: listing };
    const name = stringAt(manifest.value, ['name']);
    if (name === undefined) return [];
    return [
      {
        id,
        name,
        root,
        dataFolder: join(folder, 'data', id.replace(/[^\w-]/g, '-')),
        declaredOptions: objectAt(manifest.value, ['userConfig']),
        serverLists: [serversIn(join(root, '.mcp.json')), ...declaredServers(manifest, root)],
      },
    ];
  });
}

/** The `mcpServers` wrapper is optional in a plugin. */
function serversIn(path: string): Place {
  const file = readFile('plugin', path);
  return { file, path: isObject(file.value.mcpServers) ? ['mcpServers'] : [] };
}

/** A manifest names its servers with an object, a path, or an array of both. */
function declaredServers(manifest: ConfigFile, root: string): Place[] {
  return [valueAt(manifest.value, ['mcpServers'])].flat().flatMap((declared): Place[] => {
    if (isObject(declared)) return [{ file: { ...manifest, value: { mcpServers: declared } }, path: ['mcpServers'] }];
    return isString(declared) && isWithin(root, resolve(root, declared)) ? [serversIn(resolve(root, declared))] : [];
  });
}
