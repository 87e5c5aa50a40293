import { errorCode } from '@mcpctl/core';

const PASSING_REFUSALS = new Set(['EPERM', 'EBUSY', 'EACCES']);
/** 1.3 s in all: a running Claude Code stops waiting for our lock soon after. */
const PAUSES_MS = [10, 20, 40, 80, 160, 320, 640];

/** Windows refuses to rename or delete a file while an editor, an indexer or a virus scanner has it open. */
export function patiently<Result>(platform: NodeJS.Platform, action: () => Result): Result {
  for (const pause of platform === 'win32' ? PAUSES_MS : []) {
    try {
      return action();
    } catch (error) {
      if (!PASSING_REFUSALS.has(errorCode(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  return action();
}
