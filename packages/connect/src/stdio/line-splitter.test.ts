import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { MAX_MESSAGE_BYTES } from '../limits.ts';
import { lineSplitter } from './line-splitter.ts';

test('gives the same lines wherever the chunks are cut, also within a character', () => {
  const anyLines = fc.array(fc.string({ unit: 'grapheme' }).filter((line) => !line.includes('\n')));
  const property = fc.property(anyLines, fc.integer({ min: 1, max: 9 }), (lines, size) => {
    const bytes = Buffer.from(`${lines.map((line) => `${line}\n`).join('')}unfinished`);
    const split = lineSplitter();
    const found: string[] = [];
    for (let at = 0; at < bytes.length; at += size) found.push(...split(bytes.subarray(at, at + size)));
    expect(found).toEqual(lines);
  });
  fc.assert(property, { seed: 1 });
});

test('the limit is for each line, not for the stream', () => {
  const split = lineSplitter();
  const longest = Buffer.alloc(MAX_MESSAGE_BYTES, 'x');
  split(longest);
  expect(split(Buffer.from('\n'))).toHaveLength(1);
  split(longest);
  expect(() => split(Buffer.from('x\n'))).toThrow('more than 16 MiB');
});
