// One server's sign-in in the token store.
import { isObject, type SignIn, type TokenStorage } from '@mcpctl/core';
import { required } from '../files/read-file.ts';
import type { Machine } from '../machine.ts';
import {
  clientSecretIn,
  readCredentials,
  recordIn,
  SIGN_INS,
  type Credentials,
  type OAuthServer,
} from './credentials.ts';
import type * as TokenWrites from './token-writes.ts';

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
  const writes = (): Promise<typeof TokenWrites> => import('./token-writes.ts');
  return {
    read: () => signInFrom(recordIn(store(), SIGN_INS, server)),
    configuredSecret: () => clientSecretIn(store(), server),
    hasRoomFor: async (signIn) => (await writes()).hasRoomFor(machine, store(), server, signIn),
    write: async (signIn) => {
      const isStored = await (await writes()).writeSignIn(machine, server, signIn);
      lastRead.delete(machine);
      return isStored;
    },
    exclusively: async (work) => {
      const release = await (await writes()).acquireRefreshLock(machine, server);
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
