// On macOS, Claude Code keeps its token store as one Keychain item.
import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { basename } from 'node:path';
import { sha256Hex, UserError, type ConfigFile, type FileEdit } from '@mcpctl/core';
import { editedText } from '../jsonc/edit.ts';
import { parseFile } from '../jsonc/parse.ts';
import type { Lock } from '../write/lock.ts';
import type { Machine } from '../machine.ts';
import type { WriteTarget } from '../write/target.ts';
import { findProgram } from '../programs.ts';
import { chosenTokenFolder } from './token-folder.ts';

const KEYCHAIN_LOCKED = 36;
const ITEM_NOT_FOUND = 44;
/** `security -i` cuts a longer line, and the only other way in is the command line, which other users can read. */
const LONGEST_COMMAND = 4095;
/** The default of 1 MiB is less than the store may hold. */
const MAX_OUTPUT_BYTES = 32 * 1024 * 1024;

export function readKeychain(machine: Machine): ConfigFile | 'no-item' | 'locked' {
  const { service, account } = itemOf(machine);
  const path = `the Keychain item "${service}"`;
  const { status, stdout } = security(machine, ['find-generic-password', '-a', account, '-s', service, '-w']);
  if (status === ITEM_NOT_FOUND) return 'no-item';
  if (status === KEYCHAIN_LOCKED) return 'locked';
  if (status !== 0) {
    const cause = `cannot be read: \`security\` ${status === null ? 'did not run to its end' : `exited with ${status}`}`;
    return { kind: 'keychain', path, exists: true, value: {}, problem: { kind: 'unreadable', cause } };
  }
  // `security` prints a value that is not plain ASCII in hexadecimal.
  const printed = stdout.trim();
  return parseFile('keychain', path, /^[\da-f]+$/i.test(printed) ? Buffer.from(printed, 'hex').toString() : printed);
}

/** Whether an edit would leave a Keychain item that only Claude Code can write. */
export function overfillsKeychain(machine: Machine, edit: FileEdit): boolean {
  const text = edit.file.kind === 'keychain' ? editedText(edit)?.join('') : undefined;
  return text !== undefined && commandToStore(machine, oneLine(text)) === undefined;
}

/** Only ever replaces an item that was read. A new one would hide the file, and the account's login in it. */
export function keychainTarget(machine: Machine, { path }: ConfigFile, lock: Lock): WriteTarget {
  const holds = (text: string | undefined): boolean => {
    const item = readKeychain(machine);
    return typeof item === 'object' && item.text === text;
  };
  return {
    lock,
    checkWritable: () => {},
    holds,
    stage: (text) => {
      const value = oneLine(text.join(''));
      const command = commandToStore(machine, value);
      if (command === undefined) {
        throw new UserError(`Cannot write ${path}: it would be over 4 KiB, and only \`claude mcp\` can write that.`);
      }
      const commit = (): boolean => {
        security(machine, ['-i'], command);
        if (holds(value)) return true;
        throw new UserError(`Cannot write ${path}: the Keychain refused the change.`);
      };
      return { commit, discard: () => {} };
    },
  };
}

/** Nothing if `security` would cut it short. */
function commandToStore(machine: Machine, value: string): string | undefined {
  const { service, account } = itemOf(machine);
  const command = `add-generic-password -U -a ${quote(account)} -s ${quote(service)} -w ${quote(value)}\n`;
  return Buffer.byteLength(command) > LONGEST_COMMAND ? undefined : command;
}

function itemOf(machine: Machine): { service: string; account: string } {
  const folder = chosenTokenFolder(machine);
  const user = machine.env.USER || basename(machine.home);
  return {
    service: `Claude Code-credentials${folder ? `-${sha256Hex(folder).slice(0, 8)}` : ''}`,
    account: user.includes('@') ? 'claude-code-user' : user,
  };
}

function security({ env }: Machine, args: readonly string[], input?: string): SpawnSyncReturns<string> {
  const program = findProgram('security', env) ?? '/usr/bin/security';
  return spawnSync(program, args, { env, input, encoding: 'utf8', maxBuffer: MAX_OUTPUT_BYTES });
}

function oneLine(json: string): string {
  return JSON.stringify(JSON.parse(json));
}

function quote(word: string): string {
  return `'${word.replace(/['\\]/g, '\\$&')}'`;
}
