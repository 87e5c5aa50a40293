import { closeSync, constants, openSync, readSync } from 'node:fs';
import type { ConfigFile } from '@mcpctl/core';
import { readText } from '../files/read-file.ts';
import { SLICE_LENGTH, slicesOf } from './slices.ts';

/** Whether a file holds a text, or is missing where there is none. A large one is never in memory a second time. */
export function holdsText({ kind, path }: ConfigFile, text: string | undefined): boolean {
  if (text === undefined || text.length < SLICE_LENGTH) return readText(kind, path) === text;
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const [expected, found] = [Buffer.allocUnsafe(SLICE_LENGTH * 3), Buffer.allocUnsafe(SLICE_LENGTH * 3)];
    for (const slice of slicesOf(text)) {
      const bytes = expected.subarray(0, expected.write(slice));
      const length = readSync(descriptor, found, 0, bytes.length, null);
      if (!found.subarray(0, length).equals(bytes)) return false;
    }
    return readSync(descriptor, found, 0, 1, null) === 0;
  } catch {
    return false;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
