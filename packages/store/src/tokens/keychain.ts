// On macOS, Claude Code keeps its token store as one Keychain item.
import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { basename } from 'node:path';
import { sha256Hex, UserError, type ConfigFile } from '@mcpctl/core';
import { configFolder } from '../snapshot/folders.ts';
import { parseFile } from '../jsonc/parse.ts';
import type { Lock } from '../write/lock.ts';
import type { Machine } from '../machine.ts';
import type { WriteTarget } from '../write/target.ts';
import { findProgram } from '../programs.ts';
import { missingFile } from '../files/read-file.ts';

const ITEM_NOT_FOUND = 44;
/** `security -i` cuts a longer line, and the only other way in is the command line, which other users can read. */
const LONGEST_COMMAND = 4095;

export function readKeychain(machine: Machine): ConfigFile {
  const { service, account } = itemOf(machine);
  const path = `the Keychain item "${service}"`;
  const { status, stdout } = security(machine, ['find-generic-password', '-a', account, '-s', service, '-w']);
  if (status === ITEM_NOT_FOUND) return missingFile('keychain', path);
  if (status !== 0) {
    const cause = 'cannot be read; the Keychain may be locked';
    return { kind: 'keychain', path, exists: true, value: {}, problem: { kind: 'unreadable', cause } };
  }
  // `security` prints a value that is not plain ASCII in hexadecimal.
  const printed = stdout.trim();
  return parseFile('keychain', path, /^[\da-f]+$/i.test(printed) ? Buffer.from(printed, 'hex').toString() : printed);
}

export function keychainTarget(machine: Machine, { path }: ConfigFile, lock: Lock): WriteTarget {
  const { service, account } = itemOf(machine);
  return {
    lock,
    checkWritable: () => {},
    holds: (text) => readKeychain(machine).text === text,
    stage: (text) => {
      const oneLine = JSON.stringify(JSON.parse(text));
      const command = `add-generic-password -U -a ${quote(account)} -s ${quote(service)} -w ${quote(oneLine)}\n`;
      if (Buffer.byteLength(command) > LONGEST_COMMAND) {
        throw new UserError(
          `Cannot write ${path}: it would pass the 4 KiB that \`security\` accepts. Use \`claude mcp\` for this.`,
        );
      }
      const commit = (): boolean => {
        security(machine, ['-i'], command);
        if (readKeychain(machine).text === oneLine) return true;
        throw new UserError(`Cannot write ${path}; the Keychain may be locked.`);
      };
      return { commit, discard: () => {} };
    },
  };
}

function itemOf(machine: Machine): { service: string; account: string } {
  const digest = (): string => sha256Hex(configFolder(machine)).slice(0, 8);
  return {
    service: `Claude Code-credentials${machine.env.CLAUDE_CONFIG_DIR ? `-${digest()}` : ''}`,
    account: machine.env.USER || basename(machine.home),
  };
}

function security({ env }: Machine, args: readonly string[], input?: string): SpawnSyncReturns<string> {
  return spawnSync(findProgram('security', env) ?? '/usr/bin/security', args, { env, input, encoding: 'utf8' });
}

function quote(word: string): string {
  return `'${word.replace(/['\\]/g, '\\$&')}'`;
}
