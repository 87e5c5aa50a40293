// Finds the entries that `remove`, `move` and `add --replace` act on, valid or not.
import {
  isWritable,
  keyOf,
  objectAt,
  serverLists,
  UserError,
  valueOf,
  WRITABLE_SCOPES,
  type Config,
  type Decision,
  type Place,
  type Scope,
  type WritableScope,
} from '@mcpctl/core';
import { unknownServer } from '../unknown-server.ts';
import { location } from '../wording/places.ts';

const NOT_THE_USERS: Readonly<Record<Exclude<Scope, WritableScope>, string>> = {
  plugin: 'it comes with a plugin',
  'skills-plugin': 'it comes with a plugin',
  'marketplace-plugin': 'it comes with a plugin',
  agent: "it is in an agent's front matter",
  provided: 'your organization provides it',
  enterprise: "it belongs to your organization's enterprise config",
};

export interface StoredEntry extends Place {
  readonly scope: WritableScope;
}

interface Search {
  readonly verb: 'remove' | 'move';
  readonly only?: WritableScope;
  /** The command that picks one scope of several. */
  readonly commandWith: (scope: WritableScope) => string;
}

/** The nearest entry of a name in each scope that has one. */
export function storedEntries(
  snapshot: Config,
  name: string,
  scopes: readonly WritableScope[] = WRITABLE_SCOPES,
): StoredEntry[] {
  return scopes.flatMap((scope) => {
    const places = serverLists(snapshot, scope).map((list) => keyOf(list, name));
    const nearest = places.findLast((place) => valueOf(place) !== undefined);
    return nearest ? [{ ...nearest, scope }] : [];
  });
}

export function findStoredEntry(decision: Decision, name: string, { verb, only, commandWith }: Search): StoredEntry {
  const scopes = only ? [only] : WRITABLE_SCOPES;
  const [first, ...others] = storedEntries(decision.snapshot, name, scopes);
  if (first && others.length === 0) return first;
  if (first) {
    const commands = [first, ...others].map(({ scope }) => commandWith(scope));
    throw new UserError(`MCP server "${name}" exists in several scopes. Say which one:`, commands);
  }
  const elsewhere = decision.candidates.findLast((server) => server.name === name);
  if (elsewhere) {
    const reason = isWritable(elsewhere.scope)
      ? `it is in ${elsewhere.scope} config, not ${only} config`
      : NOT_THE_USERS[elsewhere.scope];
    throw new UserError(`Cannot ${verb} "${name}": ${reason}. It is defined at ${location(elsewhere)}.`);
  }
  const lists = scopes.flatMap((scope) => serverLists(decision.snapshot, scope));
  throw unknownServer(
    decision,
    name,
    lists.flatMap(({ file, path }) => Object.keys(objectAt(file.value, path))),
  );
}
