// Allow lists, deny lists and lockdown.
import { SCOPES, type Scope } from '../servers/scopes.ts';
import { targetOf, type Entry } from '../servers/entry.ts';
import { decided, type Fact } from '../approval/fact.ts';
import { isObject, isString } from '../json.ts';
import type { Environment } from '../connection/launch-types.ts';
import { isPlainName } from '../servers/names.ts';
import { fromSources, keyOf, strongest, type Layer } from '../snapshot/settings.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { urlMatches } from './url-pattern.ts';
import { expand, expandEntry, textsOf } from '../servers/variables.ts';

const DENIED = 'deniedMcpServers';
const ALLOWED = 'allowedMcpServers';
const PLUGIN_ONLY = 'strictPluginOnlyCustomization';

interface Rule {
  readonly kind: 'name' | 'command' | 'url';
  /** A command is the JSON of its words. */
  readonly value: string;
  readonly layer: Layer;
}

/** Gives the facts that block a server: none if policy lets it be. */
export type PolicyJudge = (name: string, scope: Scope, entry: Entry) => Fact[];

export interface Lockdown {
  readonly kind: 'enterprise' | 'plugin-only';
  readonly fact: Fact;
}

/** Whether the organization has switched off the user, project and local scopes. */
export function lockdownOf({ managedMcp }: Snapshot, layers: readonly Layer[]): Lockdown | undefined {
  if (managedMcp.exists) return { kind: 'enterprise', fact: decided('locks-down', { file: managedMcp, path: [] }) };
  const managed = fromSources(layers, 'managed');
  // Lists are joined, until another kind of value replaces them.
  const lastOther = managed.findLastIndex(
    ({ values }) => values[PLUGIN_ONLY] !== undefined && !Array.isArray(values[PLUGIN_ONLY]),
  );
  const listing = managed.slice(lastOther + 1).find(({ values }) => [values[PLUGIN_ONLY]].flat().includes('mcp'));
  const winner = strongest(managed, PLUGIN_ONLY);
  // A value that is mistyped counts as `true`.
  const value = winner?.values[PLUGIN_ONLY] ?? false;
  const layer = value === false || Array.isArray(value) ? listing : winner;
  return layer && { kind: 'plugin-only', fact: decided('locks-down', keyOf(layer, PLUGIN_ONLY)) };
}

/** `heard` are the layers that may grant something in this folder. */
export function policyJudge(layers: readonly Layer[], granting: readonly Layer[], env: Environment): PolicyJudge {
  const managed = fromSources(layers, 'managed');
  const isManagedOnly = strongest(managed, 'allowManagedMcpServersOnly')?.values.allowManagedMcpServersOnly === true;
  // A mistyped managed list allows nothing.
  const allowLists = (isManagedOnly ? managed : granting).filter(({ source, values }) =>
    source === 'managed' ? values[ALLOWED] !== undefined : Array.isArray(values[ALLOWED]),
  );
  const allow = allowLists
    .flatMap((layer) => rulesIn(layer, layer.values[ALLOWED], env))
    .filter(({ kind, value }) => kind !== 'name' || isPlainName(value));
  const deny = layers.flatMap((layer) => {
    const list = layer.values[DENIED];
    return rulesIn(layer, layer.source === 'managed' && isObject(list) ? [list] : list, env);
  });
  if (deny.length === 0 && allowLists.length === 0) return () => [];

  return (name, scope, entry) => {
    const expanded = expandEntry(entry, env);
    const command = expanded.type === 'stdio' ? targetOf(expanded) : undefined;
    const matches = ({ kind, value }: Rule, list: 'allow' | 'deny'): boolean => {
      if (kind === 'url') return expanded.type !== 'stdio' && urlMatches(value, expanded.url, list);
      return value === (kind === 'name' ? name : command);
    };
    const isOrganizations = SCOPES[scope].owner === 'organization';
    const mayDeny = ({ source }: Layer): boolean => !isOrganizations || (source !== 'project' && source !== 'local');
    const deniers = new Set(
      deny.filter((rule) => mayDeny(rule.layer) && matches(rule, 'deny')).map(({ layer }) => layer),
    );
    if (deniers.size > 0) return [...deniers].map((layer) => decided('denies', keyOf(layer, DENIED)));

    if (scope === 'provided' || (scope === 'enterprise' && !dependsOnUser(entry))) return [];
    const ofItsKind = allow.filter(({ kind }) => kind === (entry.type === 'stdio' ? 'command' : 'url'));
    const rules = ofItsKind.length > 0 ? ofItsKind : allow.filter(({ kind }) => kind === 'name');
    if (rules.some((rule) => matches(rule, 'allow'))) return [];
    return allowLists.map((layer) => decided('allows-others', keyOf(layer, ALLOWED)));
  };
}

function dependsOnUser(entry: Entry): boolean {
  return textsOf(entry).some(({ text, field }) => !field.startsWith('env.') && text.includes('${'));
}

function rulesIn(layer: Layer, list: unknown, env: Environment): Rule[] {
  if (!Array.isArray(list)) return [];
  return list.filter(isObject).flatMap(({ serverName, serverCommand, serverUrl }): Rule[] => {
    if ([serverName, serverCommand, serverUrl].filter((value) => value !== undefined).length !== 1) return [];
    if (isString(serverName)) return [{ kind: 'name', value: serverName, layer }];
    if (isString(serverUrl)) return [{ kind: 'url', value: expand(serverUrl, env), layer }];
    if (!Array.isArray(serverCommand) || serverCommand.length === 0 || !serverCommand.every(isString)) return [];
    return [{ kind: 'command', value: JSON.stringify(serverCommand.map((word) => expand(word, env))), layer }];
  });
}
