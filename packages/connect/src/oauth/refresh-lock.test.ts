import { expect, jest, test } from '@jest/globals';
import type { TokenStorage } from '@mcpctl/core';
import { underRefreshLock } from './refresh-lock.ts';

const lockedUntil = (free: Promise<unknown>) => ({ exclusively: (work) => free.then(work) }) as TokenStorage;

test('an abort ends the wait, and the work is not done when the lock comes free', async () => {
  const controller = new AbortController();
  const free = new Promise((resolve) => setImmediate(resolve));
  const work = jest.fn(async () => {});
  const waiting = underRefreshLock(lockedUntil(free), controller.signal, work);
  controller.abort('stop');
  await expect(waiting).rejects.toBe('stop');
  await free;
  expect(work).not.toHaveBeenCalled();
});

test('work that has begun is awaited despite an abort', async () => {
  const controller = new AbortController();
  const result = underRefreshLock(lockedUntil(Promise.resolve()), controller.signal, async () => {
    controller.abort('stop');
    return 'stored';
  });
  expect(await result).toBe('stored');
});
