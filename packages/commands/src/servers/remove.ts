import {
  isUserError,
  isWritable,
  keyOf,
  launchOf,
  objectAt,
  parseEntry,
  removalEdits,
  serverLists,
  UserError,
  valueOf,
  WRITABLE_SCOPES,
  type Decision,
  type Place,
  type Scope,
  type WritableScope,
} from '@mcpctl/core';
import { forgetCredentialsEdit, readCredentials, required, transact } from '@mcpctl/store';
import { warnOf } from '../doctor/finding.ts';
import { FILE_CHECKS } from '../doctor/checks.ts';
import type { Context } from '../context.ts';
import { unknownServer } from '../unknown-server.ts';
import { load } from '../load.ts';
import { print, tell, warning, type Line } from '../terminal/output.ts';
import { commandFor } from '../wording/phrases.ts';
import { location, scopeFile } from '../wording/places.ts';

const NOT_THE_USERS: Readonly<Record<Exclude<Scope, WritableScope>, string>> = {
  plugin: 'it comes with a plugin',
  'skills-plugin': 'it comes with a plugin',
  'marketplace-plugin': 'it comes with a plugin',
  agent: "it is in an agent's front matter",
  provided: 'your organization provides it',
  enterprise: "it belongs to your organization's enterprise config",
};

interface Found extends Place {
  readonly scope: WritableScope;
}

export async function remove(context: Context, name: string, scope: WritableScope | undefined): Promise<number> {
  const { decision, found } = await transact(context, () => {
    const current = load(context);
    const definition = findDefinition(current, name, scope);
    return { decision: current, found: definition, edits: removalEdits(current, name, definition) };
  });
  const leftBehind = await forgetCredentials(context, decision, name, found);
  print(context, [
    `Removed MCP server ${scope ? name : `"${name}"`} from ${found.scope} config`,
    `File modified: ${scopeFile(found, found.scope, decision.snapshot)}`,
  ]);
  tell(context, leftBehind);
  warnOf(context, decision, FILE_CHECKS);
  return 0;
}

function findDefinition(decision: Decision, name: string, only: WritableScope | undefined): Found {
  const lists = (only ? [only] : WRITABLE_SCOPES).map((scope) => ({
    scope,
    places: serverLists(decision.snapshot, scope),
  }));
  const [first, ...others] = lists.flatMap(({ scope, places }): Found[] => {
    const nearest = places.map((place) => keyOf(place, name)).findLast((place) => valueOf(place) !== undefined);
    return nearest ? [{ ...nearest, scope }] : [];
  });
  if (first && others.length === 0) return first;
  if (first) {
    const commands = [first, ...others].map(({ scope }) => commandFor('remove', name, `-s ${scope}`));
    throw new UserError(`MCP server "${name}" exists in several scopes. Say which one:`, commands);
  }
  const elsewhere = decision.candidates.findLast((server) => server.name === name);
  if (elsewhere) {
    const reason = isWritable(elsewhere.scope)
      ? `it is in ${elsewhere.scope} config, not ${only} config`
      : NOT_THE_USERS[elsewhere.scope];
    throw new UserError(`Cannot remove "${name}": ${reason}. It is defined at ${location(elsewhere)}.`);
  }
  const known = lists.flatMap(({ places }) =>
    places.flatMap(({ file, path }) => Object.keys(objectAt(file.value, path))),
  );
  throw unknownServer(decision, name, known);
}

/**
 * As in Claude Code, a remote server's tokens and client secret go with it. Trouble with their store does not keep the
 * server: this gives a warning of what is left.
 */
async function forgetCredentials(context: Context, decision: Decision, name: string, found: Found): Promise<Line[]> {
  const { entry } = parseEntry(valueOf(found));
  const launch = entry && launchOf({ name, scope: found.scope, entry }, decision);
  if (!launch || launch.type === 'stdio') return [];
  const left = (cause: string): Line[] => [
    warning(`any tokens and client secret of "${name}" are still stored. ${cause}`),
    'To delete them later, add the server again as it was, and remove it again.',
  ];
  try {
    const { store } = await transact(context, () => {
      const credentials = readCredentials(context);
      return { store: credentials, edits: [forgetCredentialsEdit(required(credentials), launch)] };
    });
    return store.isKeychainLocked ? left('The Keychain is locked.') : [];
  } catch (error) {
    if (!isUserError(error)) throw error;
    return left(error.message);
  }
}
