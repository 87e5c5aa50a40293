// The items of `allowedMcpServers` and `deniedMcpServers`.
import type { Environment } from '../connection/launch-types.ts';
import { isObject, isString } from '../json.ts';
import { targetOf, type Entry } from '../servers/entry.ts';
import { expand } from '../servers/variables.ts';
import type { Layer } from '../snapshot/settings.ts';
import { urlMatcher } from './url-pattern.ts';

export interface Rule {
  readonly kind: 'name' | 'command' | 'url';
  /** A command is the JSON of its words. */
  readonly value: string;
  readonly layer: Layer;
}

export function rulesIn(layer: Layer, list: unknown, env: Environment): Rule[] {
  if (!Array.isArray(list)) return [];
  return list.filter(isObject).flatMap(({ serverName, serverCommand, serverUrl }): Rule[] => {
    if ([serverName, serverCommand, serverUrl].filter((value) => value !== undefined).length !== 1) return [];
    if (isString(serverName)) return [{ kind: 'name', value: serverName, layer }];
    if (isString(serverUrl)) return [{ kind: 'url', value: expand(serverUrl, env), layer }];
    if (!Array.isArray(serverCommand) || serverCommand.length === 0 || !serverCommand.every(isString)) return [];
    return [{ kind: 'command', value: JSON.stringify(serverCommand.map((word) => expand(word, env))), layer }];
  });
}

/** Gives the rules that match a server, without trying each: there may be thousands of both. */
export function ruleMatcher(rules: readonly Rule[], list: 'allow' | 'deny'): (name: string, expanded: Entry) => Rule[] {
  const exact = { name: new Map<string, Rule[]>(), command: new Map<string, Rule[]>() };
  const patterns: [string, Rule][] = [];
  for (const rule of rules) {
    const { kind, value, layer } = rule;
    if (kind === 'url') patterns.push([value, rule]);
    else exact[kind].set(value, [...(exact[kind].get(value) ?? []).filter((each) => each.layer !== layer), rule]);
  }
  const forUrl = urlMatcher(patterns, list);
  return (name, expanded) => [
    ...(exact.name.get(name) ?? []),
    ...(expanded.type === 'stdio' ? (exact.command.get(targetOf(expanded)) ?? []) : forUrl(expanded.url)),
  ];
}
