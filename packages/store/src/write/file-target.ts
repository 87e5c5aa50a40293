import { accessSync, constants, existsSync, linkSync, renameSync, statSync, unlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode, UserError, type ConfigFile } from '@mcpctl/core';
import { FILE_RULES } from '../files/file-kinds.ts';
import { isSymlink, namesInFolder, realPath, RECOVERY_SUFFIX, STAGED_SUFFIX } from '../files/paths.ts';
import type { Pieces } from '../jsonc/fold.ts';
import type { Machine } from '../machine.ts';
import { overwrite } from './in-place.ts';
import type { Lock } from './lock.ts';
import { patiently } from './patience.ts';
import { slicesOf } from './slices.ts';
import { isInReadOnlyFolder, sparePath, withSpareFolder } from './spare-path.ts';
import type { Staged, WriteTarget } from './target.ts';
import { holdsText } from './unchanged.ts';
import { PRIVATE_MODE, writeWholeFile } from './whole-file.ts';

const ANY_WRITE_BIT = 0o222;
/** What a rename over a mount point gives. */
const MOUNTED = new Set(['EBUSY', 'EXDEV']);

/** The lock lies beside the path as it is named, even if that is a symlink: Claude Code looks for it there. */
export function fileTarget(
  machine: Machine,
  file: ConfigFile,
  lock: Lock = { path: `${file.path}.lock`, staleMs: 10_000, subject: file.path },
): WriteTarget {
  return {
    // Claude Code then writes with no lock at all, but our own processes can still take turns.
    lock: file.exists && isInReadOnlyFolder(lock.path) ? { ...lock, path: sparePath(machine, lock.path) } : lock,
    checkWritable: () => checkWritable(file),
    holds: (text) => holdsText(file, text),
    stage: (text) => stage(machine, file, text),
    remove: () => unlinkSync(file.path),
  };
}

function checkWritable({ kind, path }: ConfigFile): void {
  const link = FILE_RULES[kind].isInRepository ? [path, dirname(path)].find(isSymlink) : undefined;
  if (link !== undefined) {
    throw new UserError(`Will not write ${path}, because ${link === path ? 'it' : link} is a symlink.`);
  }
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return;
  // A rename would replace the file whatever its permissions say.
  if ((stats.mode & ANY_WRITE_BIT) === 0) throw new UserError(`Cannot write ${path}: the file is read-only.`);
  accessSync(path, constants.W_OK);
}

/** Writes beside the target, so that a full disk shows before any file of a command has been replaced. */
function stage(machine: Machine, { kind, path }: ConfigFile, text: Pieces): Staged {
  const { platform } = machine;
  const target = realPath(path);
  const old = statSync(target, { throwIfNoEntry: false });
  const { isPrivate } = FILE_RULES[kind];
  const mode = isPrivate === 'always' || (isPrivate && !old) ? PRIVATE_MODE : old?.mode;
  if (old && isInReadOnlyFolder(target)) {
    const commit = (): boolean => {
      withSpareFolder(machine, target, (folder) => overwrite(target, text.join(''), join(folder, basename(target))));
      return true;
    };
    return { commit, discard: () => {} };
  }

  const staged = target + STAGED_SUFFIX;
  removeLeftovers(staged);
  const slices = text.flatMap(slicesOf);
  patiently(platform, () => writeWholeFile(staged, slices, { mode, chown: old && { uid: old.uid, gid: old.gid } }));
  const discard = (): void => {
    if (existsSync(staged)) patiently(platform, () => unlinkSync(staged));
  };
  const replace = (): boolean => {
    try {
      patiently(platform, () => renameSync(staged, target));
    } catch (error) {
      if (platform === 'win32' || !MOUNTED.has(errorCode(error) ?? '')) throw error;
      discard();
      overwrite(target, text.join(''), target + RECOVERY_SUFFIX);
    }
    return true;
  };
  return { commit: old ? replace : () => create(staged, target, replace), discard };
}

/** Claude Code creates a missing file without the lock, and a link cannot replace what it made. */
function create(staged: string, target: string, replace: () => boolean): boolean {
  try {
    linkSync(staged, target);
    return true;
  } catch (error) {
    // Otherwise the file system has no hard links.
    return errorCode(error) !== 'EEXIST' && replace();
  }
}

/** We hold the lock, so any file with our suffix is from a process that was killed. */
function removeLeftovers(staged: string): void {
  const [folder, prefix] = [dirname(staged), basename(staged)];
  for (const name of namesInFolder(folder)) if (name.startsWith(prefix)) unlinkSync(join(folder, name));
}
