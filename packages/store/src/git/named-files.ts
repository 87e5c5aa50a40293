// Finds the repository's files behind the paths that entries name, and their versions in git.
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { withSlashes, type NamedFile, type Snapshot } from '@mcpctl/core';
import { isWithin } from '../files/paths.ts';
import { DISK } from '../files/tree.ts';
import { indexedVersions, type Repository } from './git.ts';
import type { Revision } from './revision.ts';

interface Found {
  readonly root: string;
  readonly path: string;
  readonly isWay: boolean;
}

const NONE: readonly NamedFile[] = [];

/** Git is started only if a path is a file, and then once for all the paths of a call. */
export function namedFileFinder(repository: Repository, revision?: Revision): Snapshot['filesAt'] {
  const tree = revision ?? DISK;
  const { cwd, checkout, project } = repository.folders;
  const roots = [checkout ?? cwd, project];
  const known = new Map<string, readonly NamedFile[]>();
  const knownWays = new Map<string, readonly string[]>();
  const missing = new Set<string>();

  const inRoot = (path: string, isWay: boolean): Found[] => {
    const root = roots.find((each) => path.startsWith(join(each, sep)));
    return root === undefined ? [] : [{ root, path: withSlashes(relative(root, path)), isWay }];
  };
  const fileAt = (path: string): string | undefined => {
    const real = missing.has(dirname(path)) ? undefined : tree.resolve(path);
    if (real === undefined) missing.add(path);
    return real !== undefined && tree.kindOf(real) === 'file' ? real : undefined;
  };
  /** The links and submodules among a path and the folders above it. Most files share theirs. */
  const waysTo = (path: string): readonly string[] => {
    let ways = knownWays.get(path);
    if (ways) return ways;
    const isInside = path !== checkout && roots.some((root) => path !== root && isWithin(root, path));
    const isWay = isInside && ['link', 'repository'].includes(tree.kindOf(path) ?? '');
    ways = [...(isWay ? [path] : []), ...(dirname(path) === path ? [] : waysTo(dirname(path)))];
    knownWays.set(path, ways);
    return ways;
  };
  const trace = (path: string, real: string): Found[] => {
    const ways = new Set([...(path === real ? [] : waysTo(path)), ...waysTo(dirname(real))]);
    return [...inRoot(real, false), ...[...ways].flatMap((each) => inRoot(each, true))];
  };
  const versionsIn = (root: string, paths: readonly string[]): ReadonlyMap<string, string | undefined> => {
    if (checkout === undefined || paths.length === 0) return new Map();
    if (revision && root === checkout) {
      return new Map(paths.map((path) => [path, revision.versionOf(join(root, path))]));
    }
    return (
      indexedVersions(repository, root, paths) ?? new Map(paths.map((path) => [path, versionOnDisk(join(root, path))]))
    );
  };

  return (paths) => {
    const fresh = new Map<string, Found[]>();
    for (const path of paths) {
      if (known.has(path) || fresh.has(path)) continue;
      const real = fileAt(path);
      if (real === undefined) known.set(path, NONE);
      else fresh.set(path, trace(path, real));
    }
    const present = [...fresh.values()].flat();
    const versions = new Map(
      [...new Set(roots)].map((root) => [
        root,
        versionsIn(root, [...new Set(present.flatMap((each) => (each.root === root ? [each.path] : [])))]),
      ]),
    );
    const withVersion = ({ root, path, isWay }: Found): NamedFile => ({
      path,
      isWay,
      version: versions.get(root)?.get(path),
    });
    for (const [named, found] of fresh) known.set(named, found.map(withVersion));
    return known;
  };
}

/** Where git cannot be asked, as in a checkout that another user owns, the file as it stands is pinned under git's name for it. */
function versionOnDisk(path: string): string | undefined {
  try {
    const bytes = statSync(path).isFile() ? readFileSync(path) : undefined;
    return bytes && createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
  } catch {
    return undefined;
  }
}
