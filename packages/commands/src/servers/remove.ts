import {
  isUserError,
  launchOf,
  parseEntry,
  removalEdits,
  valueOf,
  type Decision,
  type WritableScope,
} from '@mcpctl/core';
import { forgetCredentialsEdit, readCredentials, required, transact } from '@mcpctl/store';
import { warnOf } from '../doctor/finding.ts';
import { FILE_CHECKS } from '../doctor/checks.ts';
import type { Context } from '../context.ts';
import { load } from '../load.ts';
import { print, tell, warning, type Line } from '../terminal/output.ts';
import { commandFor } from '../wording/phrases.ts';
import { scopeFile } from '../wording/places.ts';
import { findStoredEntry, type StoredEntry } from './stored-entries.ts';

export async function remove(context: Context, name: string, scope: WritableScope | undefined): Promise<number> {
  const { decision, found } = await transact(context, () => {
    const current = load(context);
    const definition = findStoredEntry(current, name, {
      verb: 'remove',
      only: scope,
      commandWith: (each) => commandFor('remove', name, `-s ${each}`),
    });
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

/**
 * As in Claude Code, a remote server's tokens and client secret go with it. Trouble with their store does not keep the
 * server: this gives a warning of what is left.
 */
async function forgetCredentials(
  context: Context,
  decision: Decision,
  name: string,
  found: StoredEntry,
): Promise<Line[]> {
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
