// Claude Code's token store, under its keys, so that one sign-in serves both programs.
import { join } from 'node:path';
import { stringAt, sha256Hex, valueAt, type ConfigFile, type FileEdit, type RemoteLaunch } from '@mcpctl/core';
import { readKeychain } from './keychain.ts';
import type { Machine } from '../machine.ts';
import { readFile } from '../files/read-file.ts';
import { tokenFolder } from './token-folder.ts';

export const SIGN_INS = 'mcpOAuth';
const CLIENT_CONFIGS = 'mcpOAuthClientConfig';

/** With its variables expanded. */
export type OAuthServer = Pick<RemoteLaunch, 'name' | 'type' | 'url' | 'headers'>;

export interface Credentials extends ConfigFile {
  /** This is then the file, and the Keychain may hold more. */
  readonly isKeychainLocked?: boolean;
}

/** From where Claude Code would read now, which is also where an edit goes. A Keychain item hides the file. */
export function readCredentials(machine: Machine): Credentials {
  const item = machine.platform === 'darwin' ? readKeychain(machine) : 'no-item';
  if (typeof item === 'object') return item;
  const file = readFile('credentials', join(tokenFolder(machine), '.credentials.json'));
  return { ...file, isKeychainLocked: item === 'locked' };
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

/** Deletes a server's tokens and its client secret. */
export function forgetCredentialsEdit(credentials: ConfigFile, server: OAuthServer): FileEdit {
  const sections = [SIGN_INS, CLIENT_CONFIGS].filter((section) => recordIn(credentials, section, server) !== undefined);
  return {
    file: credentials,
    changes: sections.map((section) => ({ op: 'delete', path: [section, credentialKey(server)] })),
  };
}

export function recordIn({ value }: ConfigFile, section: string, server: OAuthServer): unknown {
  // Most users have no such section, and are spared the hash.
  return value[section] === undefined ? undefined : valueAt(value, [section, credentialKey(server)]);
}
