import type { Readable } from 'node:stream';

const TAIL_BYTES = 16 * 1024;

/** Reads a stream to its end, keeping only the last of it. */
export function keepTail(stream: Readable): () => string {
  let tail = Buffer.alloc(0);
  stream.on('data', (chunk: Buffer) => {
    tail = Buffer.concat([tail, chunk.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
  });
  // The cut may have gone through a secret, and half of one would not be recognised.
  return () => (tail.length < TAIL_BYTES ? tail.toString() : tail.toString().replace(/^\S*/, ''));
}
