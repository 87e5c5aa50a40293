// Allow lists, deny lists and lockdown.
import { SCOPES, type LockdownKind, type Scope } from '../servers/scopes.ts';
import type { Entry } from '../servers/entry.ts';
import { decided, type Fact } from '../approval/fact.ts';
import { isObject } from '../json.ts';
import type { Environment } from '../connection/launch-types.ts';
import { isPlainName } from '../servers/names.ts';
import { ALLOWED, DENIED, keyOf, strongest, type Layer } from '../snapshot/settings.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { ruleMatcher, rulesIn } from './rules.ts';
import { expandEntry, textsOf } from '../servers/variables.ts';

const PLUGIN_ONLY = 'strictPluginOnlyCustomization';

/** Gives the facts that block a server: none if policy lets it be. */
export type PolicyJudge = (name: string, scope: Scope, entry: Entry) => Fact[];

export interface Lockdown {
  readonly kind: LockdownKind;
  readonly fact: Fact;
}

/** Whether the organization has switched off the user, project and local scopes. */
export function lockdownOf({ managedMcp }: Snapshot, layers: readonly Layer[]): Lockdown | undefined {
  if (managedMcp.exists) return { kind: 'enterprise', fact: decided('locks-down', { file: managedMcp, path: [] }) };
  // Lists are joined, until another kind of value replaces them.
  const lastOther = layers.findLastIndex(
    ({ values }) => values[PLUGIN_ONLY] !== undefined && !Array.isArray(values[PLUGIN_ONLY]),
  );
  const listing = layers.slice(lastOther + 1).find(({ values }) => [values[PLUGIN_ONLY]].flat().includes('mcp'));
  const winner = strongest(layers, PLUGIN_ONLY);
  // A value that is mistyped counts as `true`.
  const value = winner?.values[PLUGIN_ONLY] ?? false;
  const layer = value === false || Array.isArray(value) ? listing : winner;
  return layer && { kind: 'plugin-only', fact: decided('locks-down', keyOf(layer, PLUGIN_ONLY)) };
}

export function policyJudge(layers: readonly Layer[], env: Environment): PolicyJudge {
  const isManagedOnly = strongest(layers, 'allowManagedMcpServersOnly')?.values.allowManagedMcpServersOnly === true;
  // A mistyped managed list allows nothing.
  const allowLists = layers.filter(({ source, values }) =>
    source === 'managed' ? values[ALLOWED] !== undefined : !isManagedOnly && Array.isArray(values[ALLOWED]),
  );
  const allow = allowLists
    .flatMap((layer) => rulesIn(layer, layer.values[ALLOWED], env))
    .filter(({ kind, value }) => kind !== 'name' || isPlainName(value));
  const deny = layers.flatMap((layer) => {
    const list = layer.values[DENIED];
    return rulesIn(layer, layer.source === 'managed' && isObject(list) ? [list] : list, env);
  });
  if (deny.length === 0 && allowLists.length === 0) return () => [];

  const [denying, allowing] = [ruleMatcher(deny, 'deny'), ruleMatcher(allow, 'allow')];
  const allowedKinds = new Set(allow.map(({ kind }) => kind));
  return (name, scope, entry) => {
    const expanded = expandEntry(entry, env);
    const isOrganizations = SCOPES[scope].owner === 'organization';
    const mayDeny = ({ source }: Layer): boolean => !isOrganizations || (source !== 'project' && source !== 'local');
    const matching = new Set(denying(name, expanded).map(({ layer }) => layer));
    const deniers = layers.filter((layer) => matching.has(layer) && mayDeny(layer));
    if (deniers.length > 0) return deniers.map((layer) => decided('denies', keyOf(layer, DENIED)));

    const exempt = SCOPES[scope].exemptFromAllowList;
    if (exempt === 'all' || (exempt === 'without-variables' && !dependsOnUser(entry))) return [];
    // Names count only while there is no rule of the server's own kind.
    const itsKind = entry.type === 'stdio' ? 'command' : 'url';
    const deciding = allowedKinds.has(itsKind) ? itsKind : 'name';
    if (allowing(name, expanded).some(({ kind }) => kind === deciding)) return [];
    return allowLists.map((layer) => decided('allows-others', keyOf(layer, ALLOWED)));
  };
}

function dependsOnUser(entry: Entry): boolean {
  return textsOf(entry).some(({ text, field }) => !field.startsWith('env.') && text.includes('${'));
}
