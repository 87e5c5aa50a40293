// Finds every server that any file defines, valid or not.
import { parseEntry, type Entry, type ParsedEntry } from './entry.ts';
import { isObject, objectAt } from '../json.ts';
import { remembered } from '../remembered.ts';
import { reservedNameProblem } from './names.ts';
import { isEnabled, pluginDefinitions, type PluginVariables } from './plugins.ts';
import { projectPath } from '../snapshot/project-key.ts';
import { keyOf, valueOf, type Layer } from '../snapshot/settings.ts';
import { SCOPES, type PluginScope, type Scope, type WritableScope } from './scopes.ts';
import type { Config, Place, Snapshot } from '../snapshot/snapshot.ts';

export type Definition = Place &
  ParsedEntry & {
    readonly name: string;
    readonly scope: Scope;
    /** The entry as it stands in the file. */
    readonly raw: unknown;
    /** The agent file or the plugin's folder, for a server that the repository brings from outside `.mcp.json`. */
    readonly source?: string;
    readonly plugin?: PluginVariables;
  };

export type ValidDefinition = Definition & { readonly entry: Entry };
export type InvalidDefinition = Definition & { readonly problem: string };

/** Weakest first, and in file order within a file. The dormant ones belong to a repository's plugins that are off. */
export function definitionsOf(
  snapshot: Snapshot,
  layers: readonly Layer[],
): Record<'active' | 'dormant', Definition[]> {
  const ofPlugins = (scope: PluginScope, areEnabled = true): Definition[] =>
    snapshot.plugins
      .filter((plugin) => plugin.scope === scope && isEnabled(plugin, layers) === areEnabled)
      .flatMap((plugin) => pluginDefinitions(plugin, snapshot, layers));
  const stored = (scope: WritableScope): Definition[] =>
    snapshot.sources.includes(scope) ? serverLists(snapshot, scope).flatMap((list) => definitionsAt(list, scope)) : [];
  const provided = layers.filter(({ values }) => values.managedMcpServers !== undefined);
  const byScope: Record<Scope, Definition[]> = {
    plugin: ofPlugins('plugin'),
    'skills-plugin': ofPlugins('skills-plugin'),
    'marketplace-plugin': ofPlugins('marketplace-plugin'),
    user: stored('user'),
    project: stored('project'),
    local: stored('local'),
    provided: provided.flatMap((layer) => definitionsAt(keyOf(layer, 'managedMcpServers'), 'provided')),
    enterprise: definitionsAt({ file: snapshot.managedMcp, path: ['mcpServers'] }, 'enterprise'),
    agent: snapshot.agentServers.map((each) => ({
      ...each,
      scope: 'agent',
      ...parseDefinition(each.name, 'agent', each.raw),
    })),
  };
  return {
    active: Object.values(byScope).flat(),
    dormant: [...ofPlugins('skills-plugin', false), ...ofPlugins('marketplace-plugin', false)],
  };
}

/** The `mcpServers` objects of a scope, weakest first. New servers go into the last. */
export function serverLists(snapshot: Config, scope: WritableScope): Place[] {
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

const parseEntryOnce = /* @__PURE__ */ remembered<object, ParsedEntry>(parseEntry);

function parseDefinition(name: string, scope: Scope, raw: unknown): ParsedEntry {
  const problem = reservedNameProblem(name);
  if (problem !== undefined) return { problem };
  const parsed = isObject(raw) ? parseEntryOnce(raw) : parseEntry(raw);
  if (!SCOPES[scope].isConfidential || !parsed.entry) return parsed;
  const { entry } = parsed;
  const isHttps =
    (entry.type === 'http' || entry.type === 'sse') && URL.canParse(entry.url) && /^https:/i.test(entry.url);
  return isHttps ? parsed : { problem: 'a provided server must be "http" or "sse", with an https URL' };
}
