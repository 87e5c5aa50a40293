import { tooLarge } from '../failure.ts';
import { MAX_MESSAGE_BYTES } from '../limits.ts';

const NEWLINE = 0x0a;

/** Gives a function that takes a stream's chunks in turn and returns the lines that each completes. */
export function lineSplitter(): (chunk: Buffer) => string[] {
  let pending: Buffer[] = [];
  let pendingBytes = 0;
  return (chunk) => {
    const firstEnd = chunk.indexOf(NEWLINE);
    pendingBytes += firstEnd < 0 ? chunk.length : firstEnd;
    if (pendingBytes > MAX_MESSAGE_BYTES) throw tooLarge();
    if (firstEnd < 0) {
      pending.push(chunk);
      return [];
    }
    const lastEnd = chunk.lastIndexOf(NEWLINE);
    const complete = Buffer.concat([...pending, chunk.subarray(0, lastEnd)]);
    pending = [chunk.subarray(lastEnd + 1)];
    pendingBytes = chunk.length - lastEnd - 1;
    return complete.toString().split('\n');
  };
}
