// The organization's policy: its files, its server's cached rules, or what its `policyHelper` prints.
import { spawnSync } from 'node:child_process';
import { lstatSync, readdirSync } from 'node:fs';
import { isAbsolute, join, parse } from 'node:path';
import { errorCode, isObject, isSwitchedOn, objectAt, stringAt, UserError, type ConfigFile } from '@mcpctl/core';
import { readFile } from '../files/read-file.ts';
import { causeOf } from '../files/system-errors.ts';
import { parseFile } from '../jsonc/parse.ts';
import type { Machine } from '../machine.ts';
import { readCredentials } from '../tokens/index.ts';
import { configFolder } from './folders.ts';

/** The drop-in that `guard install --system` writes. It is no policy of the organization's, and we never run its helper. */
export const GUARD_DROP_IN = join('managed-settings.d', '00-mcpctl-guard.json');

const HELPER_TIMEOUT_MS = 10_000;
const OTHER_PROVIDERS = ['CLAUDE_CODE_USE_BEDROCK', 'CLAUDE_CODE_USE_VERTEX', 'CLAUDE_CODE_USE_FOUNDRY'];

/** The user's files that say whether, and where, Claude Code is signed in. */
export interface Account {
  readonly state: ConfigFile;
  readonly user: ConfigFile;
}

/** Weakest first. As in Claude Code, the strongest kind of source replaces the others. */
export function readManagedSettings(machine: Machine, account: Account): ConfigFile[] {
  const files = readManagedFiles(machine);
  const served = readServedSettings(machine, account);
  if (served) return [...files.filter(({ problem }) => problem), served];
  const helper = files.map(({ value }) => objectAt(value, ['policyHelper'])).findLast(({ path }) => path !== undefined);
  const printed = helper && !files.some(({ problem }) => problem) ? runPolicyHelper(machine, helper) : undefined;
  return printed ? [printed] : files;
}

export function readManagedFiles({ managedFolder }: Machine): ConfigFile[] {
  const dropIns = join(managedFolder, 'managed-settings.d');
  const names = dropInNames(dropIns).filter((name) => name.endsWith('.json') && !name.startsWith('.'));
  return [join(managedFolder, 'managed-settings.json'), ...names.sort().map((name) => join(dropIns, name))]
    .filter((path) => path !== join(managedFolder, GUARD_DROP_IN))
    .map((path) => readFile('managed', path));
}

/** Claude Code obeys the cache only while it is signed in to Anthropic itself. */
export function readServedSettings(machine: Machine, { state, user }: Account): ConfigFile | undefined {
  const cache = readFile('managed', join(configFolder(machine), 'remote-settings.json'));
  if (Object.keys(cache.value).length === 0) return undefined;
  const env = { ...machine.env, ...objectAt(state.value, ['env']), ...objectAt(user.value, ['env']) };
  const text = (name: string): string => stringAt(env, [name]) ?? '';
  const usesOwnApi = /^(?:$|https:\/\/api\.anthropic\.com(?:\/|$))/.test(text('ANTHROPIC_BASE_URL'));
  if (!usesOwnApi || OTHER_PROVIDERS.some((name) => isSwitchedOn(text(name)))) return undefined;
  const signs = [
    ...['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'CLAUDE_CODE_OAUTH_TOKEN'].map(text),
    state.value.oauthAccount,
    state.value.primaryApiKey,
    user.value.apiKeyHelper,
  ];
  return signs.some(Boolean) || readCredentials(machine).value.claudeAiOauth ? cache : undefined;
}

/** Nothing if it leaves the files in force. A helper that fails stops Claude Code, and so gives a broken file. */
function runPolicyHelper(
  { env, managedFolder }: Machine,
  { path, timeoutMs }: Readonly<Record<string, unknown>>,
): ConfigFile | undefined {
  const label = `the output of the policyHelper ${typeof path === 'string' ? path : JSON.stringify(path)}`;
  const failure = (cause: string): ConfigFile => ({
    kind: 'managed',
    path: label,
    exists: true,
    value: {},
    problem: { kind: 'unreadable', cause },
  });
  if (typeof path !== 'string' || !isAbsolute(path)) return failure('cannot be had: its path is not absolute');
  const { status, signal, stdout, error } = spawnSync(path, {
    cwd: parse(managedFolder).root,
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
    encoding: 'utf8',
    timeout: Number.isInteger(timeoutMs) && Number(timeoutMs) > 0 ? Number(timeoutMs) : HELPER_TIMEOUT_MS,
    killSignal: 'SIGKILL',
  });
  if (error) {
    return failure(`cannot be had: ${errorCode(error) === 'ETIMEDOUT' ? 'it did not finish in time' : causeOf(error)}`);
  }
  if (status !== 0) return failure(`cannot be had: it ended with ${signal ?? `status ${status}`}`);
  if (stdout.trim() === '') return failure('is empty');
  const output = parseFile('managed', label, stdout);
  const { managedSettings } = output.value;
  if (output.problem || managedSettings === undefined) return output.problem && output;
  return isObject(managedSettings)
    ? { ...output, text: undefined, value: managedSettings }
    : failure('has a "managedSettings" that is not an object');
}

/** Policy that cannot be listed is not policy that is absent. */
function dropInNames(folder: string): string[] {
  try {
    return lstatSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : [];
  } catch (error) {
    if (errorCode(error) === 'ENOTDIR') return [];
    throw new UserError(`${folder} cannot be read: ${causeOf(error)}.`);
  }
}
