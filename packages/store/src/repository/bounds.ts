// Reads a repository's agent and plugin files without following a link out of it.
import { join, relative } from 'node:path';
import { withSlashes, type ConfigFile, type FileKind, type Folders } from '@mcpctl/core';
import { isWithin, realPath } from '../files/paths.ts';
import type { Tree } from '../files/tree.ts';

/** Of agent files, or of plugins. */
export const MOST_ENTRIES = 10_000;

export interface Bounds {
  readonly tree: Tree;
  /** The files that cannot be used, so far. */
  readonly broken: ConfigFile[];
  /** The real path, if it leads to something within bounds. A link that leads out is noted as broken. */
  enter(kind: FileKind, path: string): string | undefined;
  /** Notes a place that is left unread, in which Claude Code may find servers. */
  giveUp(kind: FileKind, path: string, cause: string): void;
  /** A path as pins name it: the same in each worktree. */
  sourceOf(path: string): string;
  /** The same, with another folder within bounds. */
  including(folder: string): Bounds;
}

export function boundsOf(
  tree: Tree,
  folders: Folders,
  more: readonly string[] = [],
  broken: ConfigFile[] = [],
): Bounds {
  const roots = [folders.checkout ?? folders.cwd, folders.project, ...more];
  const giveUp: Bounds['giveUp'] = (kind, path, cause) =>
    void broken.push({ kind, path, exists: true, value: {}, problem: { kind: 'not-followed', cause } });
  return {
    tree,
    broken,
    giveUp,
    enter: (kind, path) => {
      const real = tree.resolve(path);
      if (real === undefined || roots.some((root) => isWithin(root, real))) return real;
      // The user's own agents and skills load anyway. The rest of the config folder also holds plugins that are off.
      if (!isWithin(realPath(join(folders.config, kind === 'agent' ? 'agents' : 'skills')), real)) {
        giveUp(kind, path, 'is reached by a link that leads out of the repository');
      }
      return undefined;
    },
    sourceOf: (path) => {
      const root = roots.slice(0, 2).find((each) => isWithin(each, path));
      return withSlashes(root === undefined || folders.checkout === undefined ? path : relative(root, path) || '.');
    },
    including: (folder) => boundsOf(tree, folders, [...more, folder], broken),
  };
}
