import { getEventListeners } from 'node:events';
import { expect, test } from '@jest/globals';
import { deadlineIn, within } from './deadline.ts';

const forEver = () => new Promise(() => {});
const HOUR = 3_600_000;

test('gives the result, and leaves no listener behind', async () => {
  const { signal } = new AbortController();
  expect(await within(deadlineIn(HOUR), [signal], async () => 'done')).toBe('done');
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

test('names the whole limit, however little of it was left', async () => {
  const deadline = { lengthMs: 3000, endsAt: Date.now() };
  await expect(within(deadline, [], forEver)).rejects.toThrow('no answer within 3000 ms');
});

test('an abort ends the wait for work that ignores it, and is passed on', async () => {
  const controller = new AbortController();
  let passedOn: AbortSignal | undefined;
  const waiting = within(deadlineIn(HOUR), [new AbortController().signal, controller.signal], (signal) => {
    passedOn = signal;
    return forEver();
  });
  controller.abort('stop');
  await expect(waiting).rejects.toBe('stop');
  expect(passedOn?.reason).toBe('stop');
});

test('starts no work after an abort', async () => {
  const work = () => Promise.reject(new Error('started'));
  await expect(within(deadlineIn(HOUR), [AbortSignal.abort('stop')], work)).rejects.toBe('stop');
});
