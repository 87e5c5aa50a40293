// What a snapshot is read from: the disk, or a repository as it stands in a git revision.
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { ConfigFile, FileKind, FileProblem } from '@mcpctl/core';
import { entryAt } from './paths.ts';
import { readFile, readText } from './read-file.ts';

export type EntryKind = 'file' | 'folder' | 'link';

export interface Tree {
  readFile(kind: FileKind, path: string): ConfigFile;
  readText(kind: FileKind, path: string): string | FileProblem | undefined;
  /** Sorted by name. None if the folder cannot be listed. */
  entriesIn(folder: string): (readonly [name: string, kind: EntryKind])[];
  /** What is at a path, without following a last link. A submodule is a `repository`. */
  kindOf(path: string): EntryKind | 'repository' | undefined;
  /** The path with its links resolved. Nothing if it leads nowhere. */
  resolve(path: string): string | undefined;
}

export const DISK: Tree = {
  readFile,
  readText,
  entriesIn: (folder) => {
    try {
      const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
      return entries.map((entry) => [entry.name, kindOf(entry)] as const).sort(([a], [b]) => (a < b ? -1 : 1));
    } catch {
      return [];
    }
  },
  kindOf: (path) => {
    const entry = entryAt(path);
    return entry?.isDirectory() && entryAt(join(path, '.git')) ? 'repository' : entry && kindOf(entry);
  },
  resolve: (path) => (existsSync(path) ? realpathSync.native(path) : undefined),
};

/** Reads each JSON file once, for a command that looks at many projects. */
export function remembering(tree: Tree): Tree {
  const files = new Map<string, ConfigFile>();
  return {
    ...tree,
    readFile: (kind, path) => {
      const file = files.get(`${kind} ${path}`) ?? tree.readFile(kind, path);
      files.set(`${kind} ${path}`, file);
      return file;
    },
  };
}

function kindOf(entry: { isSymbolicLink(): boolean; isDirectory(): boolean }): EntryKind {
  return entry.isSymbolicLink() ? 'link' : entry.isDirectory() ? 'folder' : 'file';
}
