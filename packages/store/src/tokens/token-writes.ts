// Changes one server's sign-in, under Claude Code's locks. Few health checks get this far, so it is loaded late.
import { join } from 'node:path';
import type { FileEdit, SignIn } from '@mcpctl/core';
import { required } from '../files/read-file.ts';
import type { Machine } from '../machine.ts';
import { acquire, type Release } from '../write/lock.ts';
import { rehearse, transact } from '../write/transact.ts';
import { credentialKey, readCredentials, SIGN_INS, type Credentials, type OAuthServer } from './credentials.ts';
import { overfillsKeychain } from './keychain.ts';
import { tokenFolder } from './token-folder.ts';

const REFRESH_LOCK_STALE_MS = 60_000;
/** New tokens may be somewhat longer than those that they replace. */
const ROOM_TO_GROW = 256;
const ROOM_FOR_FIRST_TOKENS = 1024;

export async function hasRoomFor(
  machine: Machine,
  store: Credentials,
  server: OAuthServer,
  signIn: SignIn | undefined,
): Promise<boolean> {
  const padding = ' '.repeat(signIn?.accessToken ? ROOM_TO_GROW : ROOM_FOR_FIRST_TOKENS);
  const edit = editOf(store, server, { ...signIn, padding });
  if (overfillsKeychain(machine, edit)) return false;
  await rehearse(machine, [edit]);
  return true;
}

/** False if the Keychain has no room for it. */
export async function writeSignIn(machine: Machine, server: OAuthServer, signIn: SignIn | undefined): Promise<boolean> {
  const { edits } = await transact(machine, () => {
    const edit = editOf(required(readCredentials(machine)), server, signIn);
    return { edits: overfillsKeychain(machine, edit) ? [] : [edit] };
  });
  return edits.length > 0;
}

export function acquireRefreshLock(machine: Machine, server: OAuthServer): Promise<Release> {
  const name = `mcp-refresh-${credentialKey(server).replace(/[^A-Za-z\d]/g, '_')}.lock.lock`;
  const path = join(tokenFolder(machine), name);
  return acquire({ path, staleMs: REFRESH_LOCK_STALE_MS, subject: path });
}

function editOf(file: Credentials, server: OAuthServer, value: object | undefined): FileEdit {
  const path = [SIGN_INS, credentialKey(server)];
  return { file, changes: [value ? { op: 'set', path, value } : { op: 'delete', path }] };
}
