// Claude Code's lock: an empty folder, which counts as abandoned once it is old enough.
import { mkdirSync, rmdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorCode, UserError } from '@mcpctl/core';
import { entryAt, isSymlink, isWithin, lineage } from '../files/paths.ts';
import { writing } from '../files/system-errors.ts';

export interface Lock {
  readonly path: string;
  readonly staleMs: number;
  /** What it protects, for messages. */
  readonly subject: string;
}

export type Release = () => void;

/** Beyond the stale time, so that a lock left by a crash is always outlasted. */
const EXTRA_WAIT_MS = 5000;
const LONGEST_PAUSE_MS = 50;

/** Waits until all the locks can be had at once. None is held meanwhile, or it would go stale and keep others waiting. */
export async function acquire(...locks: Lock[]): Promise<Release> {
  const start = Date.now();
  // Always in the same order, so that two commands do not keep stepping aside for each other.
  const ordered = locks.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  for (let pause = 2; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const releases: Release[] = [];
    const releaseAll: Release = () => releases.toReversed().forEach((release) => release());
    let isComplete = false;
    try {
      const busy = ordered.filter((lock) => {
        const release = writing(lock.subject, () => tryToAcquire(lock));
        if (release) releases.push(release);
        return !release;
      });
      isComplete = busy.length === 0;
      const overdue = busy.find(({ staleMs }) => Date.now() - start > staleMs + EXTRA_WAIT_MS);
      if (overdue) throw new UserError(`Another program holds the lock ${overdue.path}. If none does, delete it.`);
    } finally {
      if (!isComplete) releaseAll();
    }
    if (isComplete) return releaseAll;
    await new Promise((resume) => setTimeout(resume, pause * (0.5 + Math.random())));
  }
}

function tryToAcquire(lock: Lock): Release | undefined {
  const folder = dirname(lock.path);
  const firstCreated = entryAt(folder) ? undefined : createFolders(folder);
  if (isStale(lock)) removeAbandoned(lock);
  if (!tryToCreate(lock.path)) return undefined;
  return () => {
    removeIfEmpty(lock.path);
    // Folders that were made only to hold the lock go with it.
    if (firstCreated !== undefined) {
      lineage(folder).every((each) => isWithin(firstCreated, each) && removeIfEmpty(each));
    }
  };
}

/** Gives the topmost folder that was made. Another process may remove a parent meanwhile, and the next try makes it again. */
function createFolders(folder: string): string | undefined {
  return lineage(folder)
    .filter((each) => !entryAt(each))
    .reverse()
    .filter(tryToCreate)[0];
}

function tryToCreate(path: string): boolean {
  try {
    mkdirSync(path);
    return true;
  } catch (error) {
    // The parent is gone if another process has just released a lock for which it made that folder.
    if (errorCode(error) === 'EEXIST' || (errorCode(error) === 'ENOENT' && !isSymlink(dirname(path)))) return false;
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
  if (!tryToCreate(guard.path)) return;
  const isStuck = isStale(lock) && !removeIfEmpty(lock.path) && isStale(lock);
  removeIfEmpty(guard.path);
  if (isStuck) throw new UserError(`${lock.path} is in the way of the lock that belongs there. Delete it.`);
}

function removeIfEmpty(folder: string): boolean {
  try {
    rmdirSync(folder);
    return true;
  } catch {
    return false;
  }
}
