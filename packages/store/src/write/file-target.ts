import { accessSync, constants, existsSync, linkSync, renameSync, statSync, unlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode, UserError, type ConfigFile } from '@mcpctl/core';
import writeFileAtomic from 'write-file-atomic';
import { FILE_RULES } from '../files/file-kinds.ts';
import type { Lock } from './lock.ts';
import type { WriteTarget, Staged } from './target.ts';
import { isSymlink, namesInFolder, realPath } from '../files/paths.ts';
import { readText } from '../files/read-file.ts';

const STAGED_SUFFIX = '.mcpctl-tmp';
const PRIVATE_MODE = 0o600;
const ANY_WRITE_BIT = 0o222;

/** The lock lies beside the path as it is named, even if that is a symlink: Claude Code looks for it there. */
export function fileTarget(
  file: ConfigFile,
  lock: Lock = { path: `${file.path}.lock`, staleMs: 10_000, subject: file.path },
): WriteTarget {
  return {
    lock,
    checkWritable: () => checkWritable(file),
    holds: (text) => readText(file.kind, file.path) === text,
    stage: (text) => stage(file, text),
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
function stage({ kind, path }: ConfigFile, text: string): Staged {
  const target = realPath(path);
  const staged = target + STAGED_SUFFIX;
  removeLeftovers(staged);
  const old = statSync(target, { throwIfNoEntry: false });
  const { isPrivate } = FILE_RULES[kind];
  writeFileAtomic.sync(staged, '', {
    mode: isPrivate === 'always' || (isPrivate && !old) ? PRIVATE_MODE : old?.mode,
    chown: old && { uid: old.uid, gid: old.gid },
    // write-file-atomic ignores short writes, and would pass a cut-off file on a nearly full disk as complete.
    tmpfileCreated: (temporary) => writeFileSync(temporary, text),
  });
  return {
    commit: () => (old ? replace(staged, target) : create(staged, target)),
    discard: () => {
      if (existsSync(staged)) unlinkSync(staged);
    },
  };
}

function replace(staged: string, target: string): boolean {
  renameSync(staged, target);
  return true;
}

/** Claude Code creates a missing file without the lock, and a link cannot replace what it made. */
function create(staged: string, target: string): boolean {
  try {
    linkSync(staged, target);
    return true;
  } catch (error) {
    // Otherwise the file system has no hard links.
    return errorCode(error) !== 'EEXIST' && replace(staged, target);
  }
}

/** We hold the lock, so any file with our suffix is from a process that was killed. */
function removeLeftovers(staged: string): void {
  const [folder, prefix] = [dirname(staged), basename(staged)];
  for (const name of namesInFolder(folder)) if (name.startsWith(prefix)) unlinkSync(join(folder, name));
}
