// A checkout as it stands in a commit. Nothing is checked out, so none of the repository's filters or hooks run.
import { isUtf8 } from 'node:buffer';
import { basename, dirname, join, resolve } from 'node:path';
import type { FileKind, FileProblem } from '@mcpctl/core';
import { FILE_RULES, sizeLimit } from '../files/file-kinds.ts';
import { isWithin } from '../files/paths.ts';
import { missingFile, NOT_UTF8 } from '../files/read-file.ts';
import { DISK, type EntryKind, type Tree } from '../files/tree.ts';
import { parseFile } from '../jsonc/parse.ts';
import { git, readBlobs, type Repository } from './git.ts';

export interface Revision extends Tree {
  /** The object at an absolute path. */
  versionOf(path: string): string | undefined;
}

interface Entry {
  readonly kind: EntryKind | 'repository';
  readonly object: string;
}

const KINDS: Readonly<Record<string, Entry['kind']>> = { '040000': 'folder', '120000': 'link', '160000': 'repository' };
/** Fetched together, as one start of git for each would be slow. */
const LIKELY_READ = /(?:\.mcp\.json|\.claude.(?:settings[\w.]*|agents.+\.md)|\.claude-plugin.\w+\.json)$/;
const MOST_LINKS = 40;

/** Nothing if the revision is not a commit here. Whatever lies outside the checkout is read from the disk. */
export function readRevision(repository: Repository, name: string): Revision | undefined {
  const { checkout } = repository.folders;
  if (checkout === undefined || name === '' || name.startsWith('-') || name.includes('\0')) return undefined;
  const commit = git(repository, checkout, ['rev-parse', '--verify', '--quiet', `${name}^{commit}`])
    ?.toString()
    .trim();
  const listing =
    commit && /^\w+$/.test(commit) ? git(repository, checkout, ['ls-tree', '-r', '-t', '-z', commit]) : undefined;
  if (!listing) return undefined;

  const entries = new Map<string, Entry>([[checkout, { kind: 'folder', object: '' }]]);
  for (const [, mode = '', object = '', path = ''] of listing.toString().matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g)) {
    entries.set(join(checkout, path), { kind: KINDS[mode] ?? 'file', object });
  }
  const likely = [...entries].filter(
    ([path, { kind }]) => kind === 'link' || (kind === 'file' && LIKELY_READ.test(path)),
  );
  const blobs = readBlobs(
    repository,
    checkout,
    likely.map(([, { object }]) => object),
  );
  const blobOf = ({ object }: Entry): Buffer | undefined =>
    blobs.get(object) ?? readBlobs(repository, checkout, [object]).get(object);
  const isInside = (path: string): boolean => isWithin(checkout, path);

  const follow = (path: string, links = 0): string | undefined => {
    if (path === checkout || !isInside(path)) return DISK.resolve(path);
    const folder = follow(dirname(path), links);
    const here = folder === undefined ? undefined : join(folder, basename(path));
    if (here === undefined || !isInside(here)) return here && DISK.resolve(here);
    const entry = entries.get(here);
    if (entry?.kind !== 'link') return entry && here;
    return links < MOST_LINKS ? follow(resolve(dirname(here), String(blobOf(entry) ?? '')), links + 1) : undefined;
  };
  const readText = (kind: FileKind, path: string): string | FileProblem | undefined => {
    const real = isInside(path) ? follow(path) : path;
    if (real === undefined || !isInside(real)) return real && DISK.readText(kind, real);
    const entry = entries.get(real);
    const bytes = entry?.kind === 'file' ? blobOf(entry) : undefined;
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
    entriesIn: (folder) => {
      const real = follow(folder);
      if (real === undefined || !isInside(real)) return DISK.entriesIn(real ?? '');
      const children = [...entries].filter(
        ([path]) => path.startsWith(real) && path !== real && dirname(path) === real,
      );
      return children.map(([path, { kind }]) => [basename(path), kind === 'repository' ? 'folder' : kind]);
    },
    kindOf: (path) => (isInside(path) ? entries.get(path)?.kind : DISK.kindOf(path)),
    resolve: (path) => follow(path),
    versionOf: (path) => (entries.get(path)?.kind === 'folder' ? undefined : entries.get(path)?.object),
  };
}
