// One plugin, from its folder.
import { join, resolve } from 'node:path';
import {
  isObject,
  isString,
  objectAt,
  stringAt,
  valueAt,
  type ConfigFile,
  type JsonObject,
  type Place,
  type Plugin,
  type PluginScope,
} from '@mcpctl/core';
import { isWithin } from '../files/paths.ts';
import type { Tree } from '../files/tree.ts';
import type { Machine } from '../machine.ts';
import { MOST_ENTRIES, type Bounds } from '../repository/bounds.ts';
import { isBundle, unpackedBundle } from './bundles.ts';

/** What is needed to read any plugin. */
export interface PluginHome {
  readonly machine: Pick<Machine, 'home' | 'platform'>;
  readonly tree: Tree;
  /** `~/.claude/plugins`, unless it has been moved. */
  readonly folder: string;
  /** The values of a plugin's sensitive options, from the token store. */
  readonly secretsOf: (id: string) => JsonObject;
}

export interface PluginSite {
  readonly root: string;
  readonly scope: PluginScope;
  /** Absent in a skills folder, where the manifest's name gives it. */
  readonly id?: string;
  /** The marketplace's listing, which stands in for a missing manifest. */
  readonly listing?: ConfigFile;
  /** For a repository's plugin. */
  readonly bounds?: Bounds;
}

export function readPlugin(home: PluginHome, site: PluginSite): Plugin[] {
  const { root, scope, listing, bounds } = site;
  const read = pluginFileReader(home.tree, bounds);
  const ownManifest = read(join(root, '.claude-plugin', 'plugin.json'));
  const manifest = ownManifest.exists ? ownManifest : listing;
  const name = stringAt(manifest?.value, ['name']);
  if (!manifest || name === undefined) return [];

  const id = site.id ?? `${name}@skills-dir`;
  const serversIn = (path: string): Place => {
    const file = read(path);
    // The wrapper is optional in a plugin.
    return { file, path: isObject(file.value.mcpServers) ? ['mcpServers'] : [] };
  };
  const serverLists = [serversIn(join(root, '.mcp.json'))];
  const packedBundles: Plugin['packedBundles'][number][] = [];
  let declaredOptions = objectAt(manifest.value, ['userConfig']);
  for (const declared of [valueAt(manifest.value, ['mcpServers'])].flat()) {
    if (isObject(declared)) {
      serverLists.push({ file: { ...manifest, value: { mcpServers: declared } }, path: ['mcpServers'] });
    } else if (!isString(declared)) continue;
    else if (!isBundle(declared)) {
      serverLists.push(...(isWithin(root, resolve(root, declared)) ? [serversIn(resolve(root, declared))] : []));
    }
    // What is unpacked may be older than the repository's file, and a pin could not tell.
    else if (bounds) {
      bounds.giveUp('repository-plugin', manifest.path, 'names a bundle, whose servers mcpctl cannot read');
    } else {
      const bundle = unpackedBundle(home, id, declared);
      if (bundle) serverLists.push(bundle.servers);
      else packedBundles.push({ bundle: declared, place: { file: manifest, path: ['mcpServers'] } });
      declaredOptions = { ...bundle?.declaredOptions, ...declaredOptions };
    }
  }
  const dataFolder = join(home.folder, 'data', id.replace(/[^\w-]/g, '-'));
  // On macOS, reading the token store starts a program.
  const hasSensitive = Object.values(declaredOptions).some((option) => valueAt(option, ['sensitive']) === true);
  const storedSecrets = hasSensitive ? home.secretsOf(id) : {};
  const source = bounds?.sourceOf(root);
  const isOnByDefault = site.id === undefined;
  return [
    {
      id,
      name,
      scope,
      isOnByDefault,
      root,
      source,
      dataFolder,
      declaredOptions,
      storedSecrets,
      serverLists,
      packedBundles,
    },
  ];
}

/** A repository's files are read only within bounds, and a broken one is noted. */
export function pluginFileReader(tree: Tree, bounds?: Bounds): (path: string) => ConfigFile {
  if (!bounds) return (path) => tree.readFile('plugin', path);
  const kind = 'repository-plugin';
  return (path) => {
    if (bounds.enter(kind, path) === undefined) return { kind, path, exists: false, value: {} };
    const file = tree.readFile(kind, path);
    if (file.problem) bounds.broken.push(file);
    return file;
  };
}

/** As many of the plugins at a path as are read. */
export function limited<Item>(items: readonly Item[], path: string, bounds?: Bounds): readonly Item[] {
  if (items.length > MOST_ENTRIES) {
    bounds?.giveUp('repository-plugin', path, `holds more than the limit of ${MOST_ENTRIES} plugins`);
  }
  return items.slice(0, MOST_ENTRIES);
}
