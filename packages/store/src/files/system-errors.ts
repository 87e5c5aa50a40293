import { errorCode, errorMessage, UserError } from '@mcpctl/core';

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: 'permission denied',
  EPERM: 'the operation is not permitted',
  EROFS: 'the file system is read-only',
  ENOSPC: 'no space is left on the disk',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would be too large',
  EBUSY: 'it is in use or is a mount point',
  ELOOP: 'its symlinks form a loop',
  ENOTDIR: 'a part of its path is not a folder',
  ENOENT: 'a part of its path does not exist',
};

/** The cause of a failed file operation, without the path and the system call that Node puts in its message. */
export function causeOf(error: unknown): string {
  const code = errorCode(error) ?? '';
  return code in CAUSES ? `${CAUSES[code]} (${code})` : errorMessage(error);
}

/** Turns the failure of a file operation into a message about what the user meant to write. */
export function writing<Result>(subject: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw errorCode(error) === undefined ? error : new UserError(`Cannot write ${subject}: ${causeOf(error)}.`);
  }
}
