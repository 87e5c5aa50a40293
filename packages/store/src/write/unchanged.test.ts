import { expect, test } from '@jest/globals';
import { given } from '../testing/memory.ts';
import { SLICE_LENGTH } from './slices.ts';

const { holdsText } = await import('./unchanged.ts');

test.each([0, 1, 2, 3])('a large file is compared to its last byte, wherever its slices end (%d)', (shift) => {
  const text = `\uFEFF${'x'.repeat(SLICE_LENGTH - 5 + shift)}${'🙂é'.repeat(30_000)}.`;
  given({ '/file': text });
  const others = [text.slice(0, -1), `${text}.`, `${text.slice(0, -1)}!`, text.replace('x', 'y'), undefined];
  expect(holdsText({ kind: 'state', path: '/file' }, text)).toBe(true);
  expect(others.filter((other) => holdsText({ kind: 'state', path: '/file' }, other))).toEqual([]);
  expect(holdsText({ kind: 'state', path: '/gone' }, text)).toBe(false);
});
