import { closeSync, openSync, writeFileSync } from 'node:fs';
import writeFileAtomic, { type Options } from 'write-file-atomic';

export const PRIVATE_MODE = 0o600;

/** The file appears complete and synced, or not at all. */
export function writeWholeFile(
  path: string,
  pieces: readonly (string | Buffer)[],
  options: Pick<Options, 'mode' | 'chown'>,
): void {
  writeFileAtomic.sync(path, '', {
    ...options,
    // write-file-atomic ignores short writes, and would pass a cut-off file on a nearly full disk as complete.
    tmpfileCreated: (temporary) => fill(temporary, pieces),
  });
}

/** Through one descriptor: if the file is deleted meanwhile, no piece may start a new one that would pass for the whole. */
function fill(path: string, pieces: readonly (string | Buffer)[]): void {
  const descriptor = openSync(path, 'r+');
  try {
    for (const piece of pieces) writeFileSync(descriptor, piece);
  } finally {
    closeSync(descriptor);
  }
}
