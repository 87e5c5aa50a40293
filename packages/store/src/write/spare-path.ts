// Where a lock or a recovery copy goes when it cannot lie beside its file.
import { accessSync, constants, mkdirSync, mkdtempSync, rmdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { errorCode, sha256Hex } from '@mcpctl/core';
import { entryAt, lineage, namesInFolder } from '../files/paths.ts';
import type { Machine } from '../machine.ts';
import { configFolder } from '../snapshot/folders.ts';

export function isInReadOnlyFolder(path: string): boolean {
  try {
    accessSync(lineage(dirname(path)).find(entryAt) ?? path, constants.W_OK);
    return false;
  } catch (error) {
    return ['EROFS', 'EACCES', 'EPERM'].includes(errorCode(error) ?? '');
  }
}

/** Stands in for `path`: in our part of the config folder or, if that is read-only too, in the temporary folder. */
export function sparePath(machine: Machine, path: string): string {
  const name = `mcpctl-${sha256Hex(dirname(path)).slice(0, 12)}-${basename(path)}`;
  const inConfig = join(configFolder(machine), 'mcpctl', name);
  return isInReadOnlyFolder(inConfig) ? join(machine.env.TMPDIR || tmpdir(), name) : inConfig;
}

/** Lends a new private folder, as anyone could plant a link at a known name. It is removed unless something stays in it. */
export function withSpareFolder(machine: Machine, path: string, use: (folder: string) => void): void {
  const prefix = sparePath(machine, path);
  mkdirSync(dirname(prefix), { recursive: true });
  const folder = mkdtempSync(`${prefix}.`);
  try {
    use(folder);
  } finally {
    if (namesInFolder(folder).length === 0) rmdirSync(folder);
  }
}
