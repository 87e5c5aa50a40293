import { closeSync, constants, openSync, readSync } from 'node:fs';
import type { ConfigFile } from '@mcpctl/core';
import { readText } from '../files/read-file.ts';

const PIECE_BYTES = 64 * 1024;

/** Whether a file holds a text, or is missing where there is none. A large one is never in memory a second time. */
export function holdsText({ kind, path }: ConfigFile, text: string | undefined): boolean {
  if (text === undefined || text.length < PIECE_BYTES) return readText(kind, path) === text;
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const [expected, found] = [Buffer.alloc(PIECE_BYTES), Buffer.alloc(PIECE_BYTES)];
    const encoder = new TextEncoder();
    for (let done = 0; done < text.length;) {
      // More than fits, so that the encoder, which splits no character, chooses where the piece ends.
      const { read, written } = encoder.encodeInto(text.slice(done, done + PIECE_BYTES + 1), expected);
      const length = readSync(descriptor, found, 0, written, null);
      if (!found.subarray(0, length).equals(expected.subarray(0, written))) return false;
      done += read;
    }
    return readSync(descriptor, found, 0, 1, null) === 0;
  } catch {
    return false;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
