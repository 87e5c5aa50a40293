// Finds every server that any file defines, valid or not.
import { parseEntry, type ParsedEntry } from './entry.ts';
import { isObject, objectAt } from '../json.ts';
import { reservedNameProblem } from './names.ts';
import { pluginDefinitions, type PluginVariables } from './plugins.ts';
import { projectPath } from '../snapshot/project-key.ts';
import { fromSources, keyOf, valueOf, type Layer } from '../snapshot/settings.ts';
import type { Scope, WritableScope } from './scopes.ts';
import type { Place, Snapshot } from '../snapshot/snapshot.ts';

export type Definition = Place &
  ParsedEntry & {
    readonly name: string;
    readonly scope: Scope;
    /** The entry as it stands in the file. */
    readonly raw: unknown;
    readonly plugin?: PluginVariables;
  };

/** Weakest first, and in file order within a file. */
export function definitionsOf(snapshot: Snapshot, layers: readonly Layer[]): Definition[] {
  const writable = (['user', 'project', 'local'] as const).filter((scope) => snapshot.sources.includes(scope));
  return [
    ...snapshot.plugins.flatMap((plugin) => pluginDefinitions(plugin, snapshot, layers)),
    ...writable.flatMap((scope) => serverLists(snapshot, scope).flatMap((list) => definitionsAt(list, scope))),
    ...fromSources(layers, 'managed').flatMap((layer) => definitionsAt(keyOf(layer, 'managedMcpServers'), 'provided')),
    ...definitionsAt({ file: snapshot.managedMcp, path: ['mcpServers'] }, 'enterprise'),
  ];
}

/** The `mcpServers` objects of a scope, weakest first. New servers go into the last. */
export function serverLists(snapshot: Snapshot, scope: WritableScope): Place[] {
  if (scope === 'project') return snapshot.mcpFiles.map((file) => ({ file, path: ['mcpServers'] }));
  return [{ file: snapshot.state, path: scope === 'user' ? ['mcpServers'] : projectPath(snapshot, 'mcpServers') }];
}

/** The names at the top level of an object whose values look like server entries. */
export function entryLikeNames(place: Place): string[] {
  const value = valueOf(place);
  return Object.entries(isObject(value) ? value : {})
    .filter(([, raw]) => isObject(raw) && (raw.command !== undefined || raw.url !== undefined))
    .map(([name]) => name);
}

function definitionsAt({ file, path }: Place, scope: Scope): Definition[] {
  const servers = objectAt(file.value, path);
  return Object.keys(servers).map((name) => {
    const raw = servers[name];
    return Object.assign({ name, scope, file, path: path.concat(name), raw }, parseDefinition(name, scope, raw));
  });
}

function parseDefinition(name: string, scope: Scope, raw: unknown): ParsedEntry {
  const problem = reservedNameProblem(name);
  const parsed = problem === undefined ? parseEntry(raw) : { problem };
  if (scope !== 'provided' || !parsed.entry) return parsed;
  const { entry } = parsed;
  const isHttps =
    (entry.type === 'http' || entry.type === 'sse') && URL.canParse(entry.url) && /^https:/i.test(entry.url);
  return isHttps ? parsed : { problem: 'a provided server must be "http" or "sse", with an https URL' };
}
