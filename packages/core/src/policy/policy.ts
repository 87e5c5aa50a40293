// Allow lists, deny lists and lockdown.
import { SCOPES, type LockdownKind, type Scope } from '../servers/scopes.ts';
import type { Entry } from '../servers/entry.ts';
import { decided, type Fact } from '../approval/fact.ts';
import { isObject } from '../json.ts';
import type { Environment } from '../connection/launch-types.ts';
import { ALLOWED, DENIED, keyOf, strongest, type Layer } from '../snapshot/settings.ts';
import type { Config } from '../snapshot/snapshot.ts';
import { kindFor, ruleList } from './rules.ts';
import { expandEntry, textsOf } from '../servers/variables.ts';

const PLUGIN_ONLY = 'strictPluginOnlyCustomization';

/** Gives the facts that block a server: none if policy lets it be. */
export type PolicyJudge = (name: string, scope: Scope, entry: Entry) => Fact[];

export interface Lockdown {
  readonly kind: LockdownKind;
  readonly fact: Fact;
}

/** Whether the organization has switched off the user, project and local scopes. */
export function lockdownOf({ managedMcp }: Config, layers: readonly Layer[]): Lockdown | undefined {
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
  const allow = allowLists.flatMap(({ values: { [ALLOWED]: list } }) =>
    Array.isArray(list) ? [ruleList(list, 'allow', env)] : [],
  );
  const deny = layers.flatMap((layer) => {
    const list = layer.values[DENIED];
    const isList = Array.isArray(list) || (layer.source === 'managed' && isObject(list));
    return isList ? [{ layer, rules: ruleList(list, 'deny', env) }] : [];
  });
  if (deny.length === 0 && allowLists.length === 0) return () => [];

  return (name, scope, entry) => {
    const [expanded, itsKind] = [expandEntry(entry, env), kindFor(entry)];
    const isOrganizations = SCOPES[scope].owner === 'organization';
    const mayDeny = ({ source }: Layer): boolean => !isOrganizations || (source !== 'project' && source !== 'local');
    const deniers = deny.filter(
      ({ layer, rules }) =>
        mayDeny(layer) && (rules.matches('name', name, expanded) || rules.matches(itsKind, name, expanded)),
    );
    if (deniers.length > 0) return deniers.map(({ layer }) => decided('denies', keyOf(layer, DENIED)));

    const exempt = SCOPES[scope].exemptFromAllowList;
    if (exempt === 'all' || (exempt === 'without-variables' && !dependsOnUser(entry))) return [];
    // Names count only while there is no rule of the server's own kind.
    const deciding = allow.some((rules) => rules.has(itsKind)) ? itsKind : 'name';
    if (allow.some((rules) => rules.matches(deciding, name, expanded))) return [];
    return allowLists.map((layer) => decided('allows-others', keyOf(layer, ALLOWED)));
  };
}

function dependsOnUser(entry: Entry): boolean {
  return textsOf(entry).some(({ text, field }) => !field.startsWith('env.') && text.includes('${'));
}
