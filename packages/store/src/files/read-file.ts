import { isUtf8 } from 'node:buffer';
import { closeSync, constants, fstatSync, lstatSync, openSync, readFileSync, statSync } from 'node:fs';
import { errorCode, UserError, type ConfigFile, type FileKind, type FileProblem } from '@mcpctl/core';
import { FILE_RULES, sizeLimit } from './file-kinds.ts';
import { parseFile } from '../jsonc/parse.ts';
import { entryAt, realPath, RECOVERY_SUFFIX } from './paths.ts';
import { causeOf } from './system-errors.ts';

export const NOT_UTF8: FileProblem = {
  kind: 'encoding',
  cause: 'is not UTF-8 text (Windows PowerShell writes UTF-16); save it as UTF-8',
};

export function missingFile(kind: FileKind, path: string): ConfigFile {
  return { kind, path, exists: false, value: {} };
}

/** Never throws and never waits: what is wrong becomes the file's `problem`. */
export function readFile(kind: FileKind, path: string): ConfigFile {
  const content = readText(kind, path);
  if (content === undefined) return missingFile(kind, path);
  const file: ConfigFile =
    typeof content === 'string'
      ? parseFile(kind, path, content)
      : { kind, path, exists: true, value: {}, problem: content };
  return file.problem ? { ...file, problem: withRecoveryCopy(path, file.problem) } : file;
}

function withRecoveryCopy(path: string, problem: FileProblem): FileProblem {
  const copy = realPath(path) + RECOVERY_SUFFIX;
  if (!entryAt(copy)) return problem;
  return { ...problem, cause: `${problem.cause} (a write was cut short; the old content is in ${copy})` };
}

/** The text, or why it cannot be had. Nothing for a missing file. */
export function readText(kind: FileKind, path: string): string | FileProblem | undefined {
  try {
    const link = lstatSync(path, { throwIfNoEntry: false });
    if (!link) return undefined;
    const stats = link.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : link;
    if (!stats) return { kind: 'unreadable', cause: 'is a dangling symlink: its target does not exist' };
    if (!stats.isFile()) {
      return { kind: 'unreadable', cause: `is ${stats.isDirectory() ? 'a folder, ' : ''}not a regular file` };
    }
    return readRegularFile(kind, path);
  } catch (error) {
    return errorCode(error) === 'ENOTDIR'
      ? undefined
      : { kind: 'unreadable', cause: `cannot be read: ${causeOf(error)}` };
  }
}

/** `FILE:LINE` and what is wrong there. */
export function describeProblem({ path }: ConfigFile, { line, cause }: FileProblem): string {
  return `${path}${line === undefined ? '' : `:${line}`} ${cause}`;
}

/** For a file without which the command cannot go on. */
export function required(file: ConfigFile): ConfigFile {
  if (file.problem) throw new UserError(`${describeProblem(file, file.problem)}.`);
  return file;
}

function readRegularFile(kind: FileKind, path: string): string | FileProblem {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const { size } = fstatSync(descriptor);
    if (size > FILE_RULES[kind].maxBytes) return { kind: 'too-large', cause: `is larger than ${sizeLimit(kind)}` };
    // Some files under /proc claim to be empty and never end.
    const text = size === 0 ? '' : readFileSync(descriptor, 'utf8');
    // Bad bytes are read as this character, which a sound file may hold too.
    return FILE_RULES[kind].isProse || !text.includes('\uFFFD') || isUtf8(readFileSync(path)) ? text : NOT_UTF8;
  } finally {
    closeSync(descriptor);
  }
}
