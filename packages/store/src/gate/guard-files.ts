// The guard's own files: the launcher, the policy helper with its drop-in, and the list of files that have had holds.
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { arrayAt, isString, stringAt, valueAt, type ConfigFile, type FileEdit } from '@mcpctl/core';
import { realPath } from '../files/paths.ts';
import { readFile, readText } from '../files/read-file.ts';
import { writing } from '../files/system-errors.ts';
import type { Machine } from '../machine.ts';
import { findProgram } from '../programs.ts';
import { configFolder, stateFilePath } from '../snapshot/folders.ts';
import { writeWholeFile } from '../write/whole-file.ts';
import { GUARD_DROP_IN, readManagedFiles, readServedSettings } from '../snapshot/managed-settings.ts';

/** One of our scripts, as its own first lines describe it. */
export interface InstalledScript {
  /** The words that start mcpctl. */
  readonly command: readonly string[];
  readonly isCommandThere: boolean;
  /** Whom the policy helper serves. */
  readonly uid?: unknown;
}

export function guardPaths(machine: Machine): Record<'launcher' | 'helper' | 'dropIn', string> {
  return {
    launcher: join(configFolder(machine), 'mcpctl', 'bin', machine.platform === 'win32' ? 'claude.cmd' : 'claude'),
    helper: join(machine.managedFolder, 'mcpctl-guard'),
    dropIn: join(machine.managedFolder, GUARD_DROP_IN),
  };
}

export function readInstalledScript(path: string): InstalledScript | undefined {
  const text = readText('other', path);
  if (text === undefined) return undefined;
  const header = parseHeader(isString(text) ? text : '');
  const command = arrayAt(header, ['command']).filter(isString);
  return {
    command,
    isCommandThere: command.length > 0 && command.every((word) => existsSync(word)),
    uid: valueAt(header, ['uid']),
  };
}

export function hasDropIn(machine: Machine): boolean {
  const { helper, dropIn } = guardPaths(machine);
  return stringAt(readFile('managed', dropIn).value, ['policyHelper', 'path']) === helper;
}

/** Whether typing `claude` starts the launcher, or else what it starts. */
export function firstClaudeOnPath(machine: Machine): { path?: string; isLauncher: boolean } {
  const path = findProgram('claude', machine.env);
  return { path, isLauncher: path !== undefined && realPath(path) === realPath(guardPaths(machine).launcher) };
}

export function writeLauncher(machine: Machine, script: string): void {
  const { launcher } = guardPaths(machine);
  writing(launcher, () => {
    mkdirSync(dirname(launcher), { recursive: true });
    writeWholeFile(launcher, [script], { mode: 0o755 });
  });
}

export function removeLauncher(machine: Machine): void {
  const { launcher } = guardPaths(machine);
  writing(launcher, () => rmSync(launcher, { force: true }));
}

/** An organization's settings, which our helper's output would replace, or beside which Claude Code would not run it. */
export function otherManagedSettings(machine: Machine): string[] {
  const account = {
    state: readFile('state', stateFilePath(machine)),
    user: readFile('user-settings', join(configFolder(machine), 'settings.json')),
  };
  const files = [
    ...readManagedFiles(machine),
    readFile('managed', join(machine.managedFolder, 'managed-mcp.json')),
    readServedSettings(machine, account),
  ];
  return files.flatMap((file) => (file?.exists ? [file.path] : []));
}

/** Only `guard uninstall` needs this list, to find the holds. The holds themselves are in those files. */
export function readHeldFiles(machine: Machine): { list: ConfigFile; paths: string[] } {
  const list = readFile('other', join(configFolder(machine), 'mcpctl', 'held-files.json'));
  return { list, paths: arrayAt(list.value, ['files']).filter(isString) };
}

export function noteHeldFileEdit(machine: Machine, path: string): FileEdit {
  return { file: readHeldFiles(machine).list, changes: [{ op: 'include', path: ['files'], items: [path] }] };
}

export function forgetHeldFiles(machine: Machine): void {
  const { path } = readHeldFiles(machine).list;
  writing(path, () => rmSync(path, { force: true }));
}

function parseHeader(script: string): unknown {
  try {
    return JSON.parse(/mcpctl-guard (\{.*\})/.exec(script)?.[1] ?? '');
  } catch {
    return undefined;
  }
}
