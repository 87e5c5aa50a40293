// Finds the repository's files behind the paths that entries name, and their versions in git.
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import type { NamedFile, Snapshot } from '@mcpctl/core';
import { isWithin, lineage, withSlashes } from '../files/paths.ts';
import { DISK } from '../files/tree.ts';
import { indexedVersions, type Repository } from './git.ts';
import type { Revision } from './revision.ts';

interface Found {
  readonly root: string;
  readonly path: string;
  /** `way` is a link or a submodule that leads to the file, and so decides what it is. */
  readonly role: 'file' | 'way' | 'nothing';
}

/** Git is started only if a path is a file, and then once for all the paths of a call. */
export function namedFileFinder(repository: Repository, revision?: Revision): Snapshot['filesAt'] {
  const tree = revision ?? DISK;
  const { cwd, checkout, project } = repository.folders;
  const roots = [checkout ?? cwd, project];
  const prefixes = roots.map((root) => ({ root, prefix: join(root, sep) }));
  const known = new Map<string, NamedFile[]>();
  const missing = new Set<string>();

  const inRoot = (path: string, role: Found['role']): Found[] => {
    for (const { root, prefix } of prefixes) {
      if (path.startsWith(prefix)) return [{ root, path: withSlashes(path.slice(prefix.length)), role }];
    }
    return [];
  };
  const fileAt = (path: string): string | undefined => {
    const real = missing.has(dirname(path)) ? undefined : tree.resolve(path);
    if (real === undefined) missing.add(path);
    return real !== undefined && tree.kindOf(real) === 'file' ? real : undefined;
  };
  const trace = (path: string, real: string): Found[] => {
    const ways = [...new Set([...lineage(path), ...lineage(real)])]
      .filter((each) => roots.some((root) => each !== root && isWithin(root, each)) && each !== checkout)
      .filter((each) => ['link', 'repository'].includes(tree.kindOf(each) ?? ''));
    const behindLink = real === path || ways.includes(path) ? [] : inRoot(path, 'nothing');
    return [...inRoot(real, 'file'), ...ways.flatMap((each) => inRoot(each, 'way')), ...behindLink];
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
      if (real === undefined) known.set(path, inRoot(path, 'nothing').map(absent));
      else fresh.set(path, trace(path, real));
    }
    const present = [...fresh.values()].flat().filter(({ role }) => role !== 'nothing');
    const versions = new Map(
      [...new Set(roots)].map((root) => [
        root,
        versionsIn(root, [...new Set(present.flatMap((each) => (each.root === root ? [each.path] : [])))]),
      ]),
    );
    const withVersion = (found: Found): NamedFile => {
      const { root, path, role } = found;
      return role === 'nothing'
        ? absent(found)
        : { path, exists: role === 'file', version: versions.get(root)?.get(path) };
    };
    for (const [named, found] of fresh) known.set(named, found.map(withVersion));
    return known;
  };
}

function absent({ path }: Found): NamedFile {
  return { path, exists: false, version: undefined };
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
