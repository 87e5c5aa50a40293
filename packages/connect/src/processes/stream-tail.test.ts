import { once } from 'node:events';
import { Readable } from 'node:stream';
import { expect, test } from '@jest/globals';
import { keepTail } from './stream-tail.ts';

async function tailOf(...chunks: string[]) {
  const stream = Readable.from(chunks.map((chunk) => Buffer.from(chunk)));
  const tail = keepTail(stream);
  await once(stream, 'end');
  return tail();
}

test('keeps a short stream whole', async () => {
  expect(await tailOf('first ', 'second')).toBe('first second');
});

test('keeps 16 KiB of a long one, less the word that was cut', async () => {
  const rest = ' '.repeat(16 * 1024 - 4);
  expect(await tailOf('early '.repeat(10_000), 'hunter2', rest)).toBe(rest);
});
