// The items of `allowedMcpServers` and `deniedMcpServers`.
import type { Environment } from '../connection/launch-types.ts';
import { isObject, isString, type JsonObject } from '../json.ts';
import { targetOf, type Entry } from '../servers/entry.ts';
import { isPlainName } from '../servers/names.ts';
import { expand, replaceReferences, variable } from '../servers/variables.ts';
import { urlMatcher } from './url-pattern.ts';

type RuleKind = 'name' | 'command' | 'url';

type Effect = 'allow' | 'deny';

/** One file's list, indexed: there may be thousands of rules, and of servers. */
export interface RuleList {
  has(kind: RuleKind): boolean;
  /** Whether a rule of this kind matches the server. */
  matches(kind: RuleKind, name: string, expanded: Entry): boolean;
}

interface IndexedList extends RuleList {
  /** The variables that the rules use, with the values that were filled in. */
  readonly variables: readonly (readonly [name: string, value: string | undefined])[];
}

/** All the projects of an audit share the user's and the organization's lists. */
const indexed = { allow: new WeakMap<object, IndexedList>(), deny: new WeakMap<object, IndexedList>() };

/** A lone rule stands for a list of one. */
export function ruleList(list: readonly unknown[] | JsonObject, effect: Effect, env: Environment): RuleList {
  const known = indexed[effect].get(list);
  if (known?.variables.every(([name, value]) => variable(env, name) === value)) return known;
  const fresh = indexRules([list].flat().filter(isObject), effect, env);
  indexed[effect].set(list, fresh);
  return fresh;
}

/** The kind of rule that goes by what an entry runs. */
export function kindFor({ type }: Entry): RuleKind {
  return type === 'stdio' ? 'command' : 'url';
}

/** The rule that names what an entry runs. Its URL would be read as a pattern. */
export function targetRule(entry: Entry): JsonObject {
  return entry.type === 'stdio' ? { serverCommand: [entry.command, ...entry.args] } : { serverUrl: entry.url };
}

function indexRules(rules: readonly JsonObject[], effect: Effect, env: Environment): IndexedList {
  const used = new Set<string>();
  const filledIn = (text: string): string => {
    replaceReferences(text, (name) => (used.add(name), ''));
    return expand(text, env);
  };
  // A command is the JSON of its words.
  const values = { name: new Set<string>(), command: new Set<string>(), url: new Set<string>() };
  for (const { serverName, serverCommand, serverUrl } of rules) {
    if ([serverName, serverCommand, serverUrl].filter((value) => value !== undefined).length !== 1) continue;
    if (isString(serverName) && (effect === 'deny' || isPlainName(serverName))) values.name.add(serverName);
    if (isString(serverUrl)) values.url.add(filledIn(serverUrl));
    if (Array.isArray(serverCommand) && serverCommand.length > 0 && serverCommand.every(isString)) {
      values.command.add(JSON.stringify(serverCommand.map(filledIn)));
    }
  }
  const patternsFor = urlMatcher(
    [...values.url].map((pattern) => [pattern, true]),
    effect,
  );
  return {
    variables: [...used].map((name) => [name, variable(env, name)]),
    has: (kind) => values[kind].size > 0,
    matches: (kind, name, expanded) => {
      if (kind === 'name') return values.name.has(name);
      if (kind !== kindFor(expanded)) return false;
      return expanded.type === 'stdio' ? values.command.has(targetOf(expanded)) : patternsFor(expanded.url).length > 0;
    },
  };
}
