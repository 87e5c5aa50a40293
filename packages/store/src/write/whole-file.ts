import { appendFileSync } from 'node:fs';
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
    tmpfileCreated: (temporary) => pieces.forEach((piece) => appendFileSync(temporary, piece)),
  });
}
