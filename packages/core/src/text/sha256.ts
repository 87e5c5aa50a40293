// Not `node:crypto`, which takes 4 ms to load: a tenth of a `list` that checks pins.
import { sha256 } from '@noble/hashes/sha2.js';

export function sha256Hex(text: string): string {
  return Buffer.from(sha256(Buffer.from(text))).toString('hex');
}
