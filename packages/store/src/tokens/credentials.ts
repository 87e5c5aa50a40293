// Claude Code's token store, under its keys and its locks, so that one sign-in serves both programs.
import { join } from 'node:path';
import {
  isObject,
  stringAt,
  sha256Hex,
  valueAt,
  type ConfigFile,
  type FileEdit,
  type RemoteLaunch,
  type SignIn,
  type TokenStorage,
} from '@mcpctl/core';
import { configFolder } from '../snapshot/folders.ts';
import { readKeychain } from './keychain.ts';
import { acquire } from '../write/lock.ts';
import type { Machine } from '../machine.ts';
import { readFile, required } from '../files/read-file.ts';
import { rehearse, transact } from '../write/transact.ts';

const SIGN_INS = 'mcpOAuth';
const CLIENT_CONFIGS = 'mcpOAuthClientConfig';
const REFRESH_LOCK_STALE_MS = 60_000;
/** New tokens may be somewhat longer than those that they replace. */
const ROOM_TO_GROW = 256;

/** With its variables expanded. */
export type OAuthServer = Pick<RemoteLaunch, 'name' | 'type' | 'url' | 'headers'>;

export function readCredentials(machine: Machine): ConfigFile {
  if (machine.platform === 'darwin') return readKeychain(machine);
  return readFile('credentials', join(configFolder(machine), '.credentials.json'));
}

export function credentialKey({ name, type, url, headers }: OAuthServer): string {
  return `${name}|${sha256Hex(JSON.stringify({ type, url, headers })).slice(0, 16)}`;
}

export function clientSecretIn(credentials: ConfigFile, server: OAuthServer): string | undefined {
  return stringAt(recordIn(credentials, CLIENT_CONFIGS, server), ['clientSecret']);
}

export function clientSecretEdit(credentials: ConfigFile, server: OAuthServer, value: string): FileEdit {
  return {
    file: credentials,
    changes: [{ op: 'set', path: [CLIENT_CONFIGS, credentialKey(server), 'clientSecret'], value }],
  };
}

/** Deletes a server's tokens and its client secret. A store that cannot be read is left alone. */
export function forgetCredentialsEdit(credentials: ConfigFile, server: OAuthServer): FileEdit {
  const sections = [SIGN_INS, CLIENT_CONFIGS].filter((section) => recordIn(credentials, section, server) !== undefined);
  return {
    file: credentials,
    changes: sections.map((section) => ({ op: 'delete', path: [section, credentialKey(server)] })),
  };
}

export function tokenStorage(machine: Machine, server: OAuthServer): TokenStorage {
  const store = (): ConfigFile => required(readCredentials(machine));
  const editsFor = (value: object | undefined): FileEdit[] => {
    const path = [SIGN_INS, credentialKey(server)];
    return [{ file: store(), changes: [value ? { op: 'set', path, value } : { op: 'delete', path }] }];
  };
  return {
    read: () => signInFrom(recordIn(store(), SIGN_INS, server)),
    configuredSecret: () => clientSecretIn(store(), server),
    checkRoomFor: (signIn) => rehearse(machine, editsFor({ ...signIn, padding: ' '.repeat(ROOM_TO_GROW) })),
    write: async (signIn) => {
      await transact(machine, () => ({ edits: editsFor(signIn) }));
    },
    exclusively: async (work) => {
      const path = join(
        configFolder(machine),
        `mcp-refresh-${credentialKey(server).replace(/[^A-Za-z\d]/g, '_')}.lock.lock`,
      );
      const release = await acquire({ path, staleMs: REFRESH_LOCK_STALE_MS, subject: path });
      return work().finally(release);
    },
  };
}

/** For 15 minutes after a 401, `claude -p` skips a server even if it has a valid token by then. */
export async function clearNeedsAuth(machine: Machine, name: string): Promise<void> {
  await transact(machine, () => {
    const file = readFile('needs-auth', join(configFolder(machine), 'mcp-needs-auth-cache.json'));
    return { edits: file.problem ? [] : [{ file, changes: [{ op: 'delete', path: [name] }] } satisfies FileEdit] };
  });
}

function recordIn({ value }: ConfigFile, section: string, server: OAuthServer): unknown {
  // Most users have no such section, and are spared the hash.
  return value[section] === undefined ? undefined : valueAt(value, [section, credentialKey(server)]);
}

/** Keeps the fields that we do not know, for Claude Code's sake, and drops known ones of the wrong type. */
function signInFrom(record: unknown): SignIn | undefined {
  if (!isObject(record)) return undefined;
  const fits = ([key, value]: [string, unknown]): boolean => {
    if (key === 'expiresAt') return typeof value === 'number';
    if (key === 'discoveryState') return isObject(value);
    return (
      typeof value === 'string' ||
      !/^(?:accessToken|refreshToken|scope|clientId|clientSecret|issuer|redirectUri)$/.test(key)
    );
  };
  return Object.fromEntries(Object.entries(record).filter(fits));
}
