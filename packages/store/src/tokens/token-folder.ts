import { join, resolve } from 'node:path';
import { stringAt } from '@mcpctl/core';
import { readFile } from '../files/read-file.ts';
import type { Machine } from '../machine.ts';
import { configFolder } from '../snapshot/folders.ts';

const VARIABLE = 'CLAUDE_SECURESTORAGE_CONFIG_DIR';

/** The folder of the token store and of its locks. */
export function tokenFolder(machine: Machine): string {
  const chosen = chosenTokenFolder(machine);
  return chosen ? resolve(machine.cwd, chosen) : join(machine.home, '.claude');
}

/**
 * That folder as the user typed it. Empty for the default, which an empty variable chooses even over
 * `CLAUDE_CONFIG_DIR`. A repository's settings have no say in where tokens go.
 */
export function chosenTokenFolder(machine: Machine): string {
  const settings = readFile('user-settings', join(configFolder(machine), 'settings.json'));
  return stringAt(settings.value, ['env', VARIABLE]) ?? machine.env[VARIABLE] ?? machine.env.CLAUDE_CONFIG_DIR ?? '';
}
