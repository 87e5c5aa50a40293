import { existsSync, lstatSync, readdirSync, realpathSync, type Stats } from 'node:fs';
import { dirname, isAbsolute, relative, sep } from 'node:path';

/** Beside a file while it is written: its new text, and its old text if it is overwritten in place. */
export const STAGED_SUFFIX = '.mcpctl-tmp';
export const RECOVERY_SUFFIX = `${STAGED_SUFFIX}.old`;

/** What is at a path, without following a last symlink. Nothing if that cannot be told. */
export function entryAt(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function pathExists(path: string): boolean {
  return existsSync(path);
}

export function isFolder(path: string): boolean {
  return entryAt(realPath(path))?.isDirectory() === true;
}

export function isSymlink(path: string): boolean {
  return entryAt(path)?.isSymbolicLink() === true;
}

/** The path with its symlinks resolved, or as it is if it leads nowhere. */
export function realPath(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : path;
}

/** The names in a folder. None if it cannot be listed. */
export function namesInFolder(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** A folder and its parents, nearest first. */
export function lineage(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...lineage(parent)];
}

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
