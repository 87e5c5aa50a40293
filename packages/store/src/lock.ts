// Claude Code's lock: an empty folder, which counts as abandoned once it is old enough.
import { mkdirSync, rmdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorCode, UserError } from '@mcpctl/core';
import { entryAt, isWithin, lineage } from './paths.ts';

export interface Lock {
  readonly path: string;
  readonly staleMs: number;
}

/** Beyond the stale time, so that a lock left by a crash is always outlasted. */
const EXTRA_WAIT_MS = 5000;
const LONGEST_PAUSE_MS = 50;

/** Waits for a lock, and gives the function that releases it. */
export async function acquire(lock: Lock): Promise<() => void> {
  const deadline = Date.now() + lock.staleMs + EXTRA_WAIT_MS;
  const folder = dirname(lock.path);
  let firstCreated: string | undefined;
  for (let pause = 2; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    if (!entryAt(folder)) firstCreated ??= mkdirSync(folder, { recursive: true });
    if (tryToTake(lock.path)) return () => release(lock.path, firstCreated);
    if (isStale(lock)) removeAbandoned(lock);
    if (Date.now() > deadline)
      throw new UserError(`Another program holds the lock ${lock.path}. If none does, delete it.`);
    await new Promise((resume) => setTimeout(resume, pause * (0.5 + Math.random())));
  }
}

function tryToTake(path: string): boolean {
  try {
    mkdirSync(path);
    return true;
  } catch (error) {
    // The parent is gone if another process has just released a lock for which it made that folder.
    if (errorCode(error) === 'EEXIST' || (errorCode(error) === 'ENOENT' && !entryAt(dirname(path))?.isSymbolicLink()))
      return false;
    throw error;
  }
}

function isStale({ path, staleMs }: Lock): boolean {
  return Date.now() - (entryAt(path)?.mtimeMs ?? Infinity) > staleMs;
}

/** Under a lock of its own: of two processes that both saw it stale, the second would remove the first one's new lock. */
function removeAbandoned(lock: Lock): void {
  const guard = { ...lock, path: `${lock.path}.takeover` };
  if (isStale(guard)) removeIfEmpty(guard.path);
  if (!tryToTake(guard.path)) return;
  const isStuck = isStale(lock) && !removeIfEmpty(lock.path) && isStale(lock);
  removeIfEmpty(guard.path);
  if (isStuck) throw new UserError(`${lock.path} is in the way of the lock that belongs there. Delete it.`);
}

/** Folders that were made only to hold the lock go with it. */
function release(path: string, firstCreated: string | undefined): void {
  removeIfEmpty(path);
  if (firstCreated === undefined) return;
  for (const folder of lineage(dirname(path))) if (!isWithin(firstCreated, folder) || !removeIfEmpty(folder)) return;
}

function removeIfEmpty(folder: string): boolean {
  try {
    rmdirSync(folder);
    return true;
  } catch {
    return false;
  }
}
