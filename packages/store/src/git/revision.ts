// A checkout as it stands in a commit. Nothing is checked out, so none of the repository's filters or hooks run.
import { isUtf8 } from 'node:buffer';
import { dirname, isAbsolute, join, parse, relative, sep } from 'node:path';
import type { FileKind, FileProblem } from '@mcpctl/core';
import { FILE_RULES, sizeLimit } from '../files/file-kinds.ts';
import { isWithin } from '../files/paths.ts';
import { missingFile, NOT_UTF8 } from '../files/read-file.ts';
import { DISK, type Tree } from '../files/tree.ts';
import { parseFile } from '../jsonc/parse.ts';
import { readCommit, type Commit, type TreeEntry } from './commit.ts';
import type { Repository } from './git.ts';

export interface Revision extends Tree {
  /** The object at an absolute path. As in git's index, a folder and what lies in a submodule have none. */
  versionOf(path: string): string | undefined;
}

/** An entry, with the commit that holds it and its path there. */
interface Found {
  readonly entry: TreeEntry;
  readonly commit: Commit;
  readonly path: readonly string[];
}

const MOST_LINKS = 40;
/** Stands for anything in a folder that git does not have, which must not pass for an empty one. */
const UNKNOWN: TreeEntry = { kind: 'file', object: '' };

/** Nothing if the revision is not a commit here. Whatever lies outside the checkout is read from the disk. */
export function readRevision(repository: Repository, name: string): Revision | undefined {
  const { checkout } = repository.folders;
  const main = checkout === undefined ? undefined : readCommit(repository, checkout, name);
  if (checkout === undefined || !main) return undefined;
  const isInside = (path: string): boolean => isAbsolute(path) && isWithin(checkout, path);
  const namesOf = (path: string): string[] => relative(checkout, path).split(sep).filter(Boolean);

  const submodules = new Map<string, Commit | undefined>();
  const opened = (found: Found | undefined, folder: string): Found | undefined => {
    if (found?.entry.kind !== 'repository') return found?.entry.kind === 'folder' ? found : undefined;
    if (!submodules.has(folder)) {
      const isCloned = DISK.kindOf(folder) === 'repository';
      submodules.set(folder, isCloned ? readCommit(repository, folder, found.entry.object) : undefined);
    }
    const commit = submodules.get(folder);
    return commit && { commit, entry: commit.top, path: [] };
  };
  const find = (path: string, goal: string = path): Found | undefined => {
    let found: Found | undefined = { commit: main, entry: main.top, path: [] };
    let here = checkout;
    for (const child of namesOf(path)) {
      const folder = opened(found, here);
      if (!folder) return found?.entry === UNKNOWN ? found : undefined;
      const children = folder.commit.childrenOf(folder.entry, folder.path, folder.commit === main ? namesOf(goal) : []);
      const entry = children ? children.get(child) : UNKNOWN;
      found = entry && { commit: folder.commit, entry, path: [...folder.path, child] };
      here = join(here, child);
    }
    return found;
  };
  const contentOf = ({ commit, entry, path }: Found): Buffer | undefined =>
    entry === UNKNOWN ? undefined : commit.contentOf(entry, path);

  /** Name by name, as the system does: a `..` after a link leaves the link's target. */
  const follow = (path: string): string | undefined => {
    if (!isInside(path)) return DISK.resolve(path);
    const waiting = namesOf(path);
    let here: string | undefined = checkout;
    for (let links = 0; here !== undefined && waiting.length > 0;) {
      const next: string = join(here, waiting.shift() ?? '');
      const found = isInside(next) ? find(next, path) : undefined;
      if (found?.entry.kind !== 'link') here = isInside(next) ? found && next : DISK.resolve(next);
      else {
        const target = contentOf(found)?.toString();
        if (target === undefined || ++links > MOST_LINKS) return undefined;
        const { root } = parse(target);
        waiting.unshift(...target.slice(root.length).split('/'));
        here = root || dirname(next);
      }
    }
    return here;
  };
  const readText = (kind: FileKind, path: string): string | FileProblem | undefined => {
    const real = isInside(path) ? follow(path) : path;
    if (real === undefined || !isInside(real)) return real && DISK.readText(kind, real);
    const found = find(real);
    const bytes = found?.entry.kind === 'file' ? contentOf(found) : undefined;
    if (!bytes) return { kind: 'unreadable', cause: `cannot be read from ${name}` };
    if (bytes.length > FILE_RULES[kind].maxBytes) {
      return { kind: 'too-large', cause: `is larger than ${sizeLimit(kind)}` };
    }
    return FILE_RULES[kind].isProse || isUtf8(bytes) ? bytes.toString() : NOT_UTF8;
  };
  return {
    readText,
    readFile: (kind, path) => {
      const content = readText(kind, path);
      if (content === undefined) return missingFile(kind, path);
      return typeof content === 'string'
        ? parseFile(kind, path, content)
        : { ...missingFile(kind, path), exists: true, problem: content };
    },
    entriesIn: (path) => {
      const real = follow(path);
      if (real === undefined || !isInside(real)) return DISK.entriesIn(real ?? '');
      const folder = opened(find(real), real);
      return [...(folder?.commit.childrenOf(folder.entry, folder.path) ?? [])]
        .map(([child, { kind }]) => [child, kind === 'repository' ? 'folder' : kind] as const)
        .sort(([a], [b]) => (a < b ? -1 : 1));
    },
    kindOf: (path) => (isInside(path) ? find(path)?.entry.kind : DISK.kindOf(path)),
    resolve: follow,
    versionOf: (path) => {
      const found = isInside(path) ? find(path) : undefined;
      return (found?.commit === main && found.entry.kind !== 'folder' && found.entry.object) || undefined;
    },
  };
}
