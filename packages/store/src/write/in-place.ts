// For a file that nothing can be renamed over: one that is mounted singly, or lies in a read-only folder.
import { closeSync, fsyncSync, ftruncateSync, openSync, readFileSync, unlinkSync, writeSync } from 'node:fs';
import { UserError } from '@mcpctl/core';
import { causeOf } from '../files/system-errors.ts';
import { PRIVATE_MODE, writeWholeFile } from './whole-file.ts';

/**
 * Blanks fill the difference in length, so that the file is valid JSON between any two steps. The old content is kept
 * at `copy` meanwhile, in case the machine stops within one.
 */
export function overwrite(path: string, text: string, copy: string): void {
  const descriptor = openSync(path, 'r+');
  try {
    const [old, next] = [readFileSync(descriptor), Buffer.from(text)];
    const blanks = Buffer.alloc(Math.abs(next.length - old.length), ' ');
    writeWholeFile(copy, [old], { mode: PRIVATE_MODE });
    let isTouched = false;
    try {
      // Claims the room first, so that a full disk shows before any old byte is gone.
      if (next.length > old.length) writeAt(descriptor, blanks, old.length);
      isTouched = true;
      writeAt(descriptor, next.length < old.length ? Buffer.concat([next, blanks]) : next, 0);
      ftruncateSync(descriptor, next.length);
    } catch (error) {
      try {
        if (isTouched) writeAt(descriptor, old, 0);
        ftruncateSync(descriptor, old.length);
      } catch {
        throw new UserError(`Cannot write ${path}: ${causeOf(error)}.`, [
          `It may be damaged. Its old content is in ${copy}.`,
        ]);
      }
      unlinkSync(copy);
      throw error;
    }
    unlinkSync(copy);
  } finally {
    closeSync(descriptor);
  }
}

function writeAt(descriptor: number, bytes: Buffer, position: number): void {
  for (let done = 0; done < bytes.length;) {
    done += writeSync(descriptor, bytes, done, bytes.length - done, position + done);
  }
  fsyncSync(descriptor);
}
