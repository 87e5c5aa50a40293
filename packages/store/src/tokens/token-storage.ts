// One server's sign-in in the token store, under Claude Code's locks.
import { join } from 'node:path';
import { isObject, type FileEdit, type SignIn, type TokenStorage } from '@mcpctl/core';
import { required } from '../files/read-file.ts';
import type { Machine } from '../machine.ts';
import { acquire } from '../write/lock.ts';
import { rehearse, transact } from '../write/transact.ts';
import {
  clientSecretIn,
  credentialKey,
  readCredentials,
  recordIn,
  SIGN_INS,
  type Credentials,
  type OAuthServer,
} from './credentials.ts';
import { overfillsKeychain } from './keychain.ts';
import { tokenFolder } from './token-folder.ts';

const REFRESH_LOCK_STALE_MS = 60_000;
/** New tokens may be somewhat longer than those that they replace. */
const ROOM_TO_GROW = 256;
const ROOM_FOR_FIRST_TOKENS = 1024;
const TEXT_FIELDS = /^(?:accessToken|refreshToken|scope|clientId|clientSecret|issuer|redirectUri)$/;

/** Each read of the Keychain starts a program, so the servers of one command share what was read. */
const lastRead = new WeakMap<Machine, Credentials>();

export function credentialsAsLastRead(machine: Machine): Credentials {
  const credentials = lastRead.get(machine) ?? readCredentials(machine);
  lastRead.set(machine, credentials);
  return credentials;
}

export function tokenStorage(machine: Machine, server: OAuthServer): TokenStorage {
  const store = (): Credentials => required(credentialsAsLastRead(machine));
  const editOf = (file: Credentials, value: object | undefined): FileEdit => {
    const path = [SIGN_INS, credentialKey(server)];
    return { file, changes: [value ? { op: 'set', path, value } : { op: 'delete', path }] };
  };
  return {
    read: () => signInFrom(recordIn(store(), SIGN_INS, server)),
    configuredSecret: () => clientSecretIn(store(), server),
    hasRoomFor: async (signIn) => {
      const padding = ' '.repeat(signIn?.accessToken ? ROOM_TO_GROW : ROOM_FOR_FIRST_TOKENS);
      const edit = editOf(store(), { ...signIn, padding });
      if (overfillsKeychain(machine, edit)) return false;
      await rehearse(machine, [edit]);
      return true;
    },
    write: async (signIn) => {
      const { edits } = await transact(machine, () => {
        const edit = editOf(required(readCredentials(machine)), signIn);
        return { edits: overfillsKeychain(machine, edit) ? [] : [edit] };
      });
      lastRead.delete(machine);
      return edits.length > 0;
    },
    exclusively: async (work) => {
      const name = `mcp-refresh-${credentialKey(server).replace(/[^A-Za-z\d]/g, '_')}.lock.lock`;
      const path = join(tokenFolder(machine), name);
      const release = await acquire({ path, staleMs: REFRESH_LOCK_STALE_MS, subject: path });
      lastRead.delete(machine);
      return work().finally(release);
    },
  };
}

/** Keeps the fields that we do not know, for Claude Code's sake, and drops known ones of the wrong type. */
function signInFrom(record: unknown): SignIn | undefined {
  if (!isObject(record)) return undefined;
  const fits = ([key, value]: [string, unknown]): boolean => {
    if (key === 'expiresAt') return typeof value === 'number';
    if (key === 'discoveryState') return isObject(value) && Object.entries(value).every(isTextIfUrl);
    return typeof value === 'string' || !TEXT_FIELDS.test(key);
  };
  return Object.fromEntries(Object.entries(record).filter(fits));
}

function isTextIfUrl([key, value]: [string, unknown]): boolean {
  return !key.endsWith('Url') || value === null || typeof value === 'string';
}
