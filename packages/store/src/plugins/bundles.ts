// A plugin may give a server as an MCP bundle. Claude Code unpacks it when it first loads the plugin, and we never do.
import { join, sep } from 'node:path';
import { arrayAt, isObject, isString, mapValues, objectAt, stringAt, type JsonObject, type Place } from '@mcpctl/core';
import type { PluginHome } from './plugin-folder.ts';

export function isBundle(declared: string): boolean {
  return /\.(?:mcpb|dxt)$/.test(declared);
}

export function unpackedBundle(
  { machine, tree, folder }: PluginHome,
  id: string,
  source: string,
): { servers: Place; declaredOptions: JsonObject } | undefined {
  const cache = join(folder, 'mcpb');
  const records = tree
    .entriesIn(cache)
    .filter(([name]) => name.endsWith('.metadata.json'))
    .map(([name]) => tree.readFile('plugin', join(cache, name)).value)
    .filter((record) => record.source === source && arrayAt(record, ['pluginIds']).includes(id));
  // Each version of the plugin leaves a record.
  const checkedAt = (record: JsonObject): string => stringAt(record, ['lastChecked']) ?? '';
  const root = stringAt(records.sort((a, b) => (checkedAt(a) < checkedAt(b) ? -1 : 1)).at(-1), ['extractedPath']);
  const manifest = root === undefined ? undefined : tree.readFile('plugin', join(root, 'manifest.json'));
  const name = stringAt(manifest?.value, ['name']);
  if (root === undefined || !manifest || name === undefined) return undefined;

  const { platform_overrides: overrides, ...usual } = objectAt(manifest.value, ['server', 'mcp_config']);
  const { home, platform } = machine;
  const variables = new Map([
    ['__dirname', root],
    ['/', sep],
    ['pathSeparator', sep],
    ['HOME', home],
    ...['Desktop', 'Documents', 'Downloads'].map((each) => [each.toUpperCase(), join(home, each)] as const),
  ]);
  const fill = (value: unknown): unknown => {
    if (isString(value)) {
      return value.replace(/\$\{([\w/]+)\}/g, (reference, key: string) => variables.get(key) ?? reference);
    }
    return Array.isArray(value) ? value.map(fill) : isObject(value) ? mapValues(value, fill) : value;
  };
  const entry = fill({ ...usual, ...objectAt(overrides, [platform]) });
  return {
    servers: { file: { ...manifest, value: { server: { [name]: entry } } }, path: ['server'] },
    declaredOptions: objectAt(fill(manifest.value), ['user_config']),
  };
}
