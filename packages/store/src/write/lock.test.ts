import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { everything, given, memory } from '../testing/memory.ts';

const { acquire } = await import('./lock.ts');

const lock = { path: '/home/file.lock', staleMs: 10_000, subject: '/home/file' };

beforeEach(() => {
  jest.useFakeTimers();
  given({});
});
afterEach(() => void jest.useRealTimers());

async function isAcquiredAfter(waiting: Promise<unknown>, milliseconds: number) {
  let isAcquired = false;
  void waiting.then(() => (isAcquired = true));
  await jest.advanceTimersByTimeAsync(milliseconds);
  return isAcquired;
}

function age(path: string, seconds: number) {
  memory.utimesSync(path, Date.now() / 1000 - seconds, Date.now() / 1000 - seconds);
}

test('waits for the holder', async () => {
  const release = await acquire(lock);
  const waiting = acquire(lock);
  expect(await isAcquiredAfter(waiting, 5000)).toBe(false);
  release();
  expect(await isAcquiredAfter(waiting, 100)).toBe(true);
});

test('holds no lock while it waits for another', async () => {
  const other = { ...lock, path: '/home/another.lock' };
  const release = await acquire(lock);
  const waiting = acquire(other, lock);
  expect([await isAcquiredAfter(waiting, 1000), memory.existsSync(other.path)]).toEqual([false, false]);
  release();
  expect([await isAcquiredAfter(waiting, 100), memory.existsSync(other.path)]).toEqual([true, true]);
});

test('outlasts a lock that was left by a crash', async () => {
  memory.mkdirSync(lock.path);
  const waiting = acquire(lock);
  expect(await isAcquiredAfter(waiting, 9900)).toBe(false);
  expect(await isAcquiredAfter(waiting, 500)).toBe(true);
  (await waiting)();
  expect(everything()).toMatchObject({ '/home': null });
});

test('leaves a stale lock to the process that is already taking it over', async () => {
  memory.mkdirSync(lock.path);
  age(lock.path, 60);
  memory.mkdirSync(`${lock.path}.takeover`);
  const waiting = acquire(lock);
  expect(await isAcquiredAfter(waiting, 5000)).toBe(false);
  expect(await isAcquiredAfter(waiting, 6000)).toBe(true);
});

test('gives up on a lock that stays fresh', async () => {
  memory.mkdirSync(lock.path);
  age(lock.path, -3600);
  const failure = acquire(lock).catch((error: Error) => error.message);
  await jest.advanceTimersByTimeAsync(16_000);
  expect(await failure).toContain('Another program holds the lock /home/file.lock');
});

test('never deletes a file that has the name of the lock', async () => {
  given({ [lock.path]: 'mine' });
  age(lock.path, 60);
  await expect(acquire(lock)).rejects.toThrow('is in the way');
  expect(everything()).toMatchObject({ [lock.path]: 'mine' });
});
