import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { plainText } from './line.ts';
import { shorten, wrap } from './wrap.ts';

test.each([
  ['', ['']],
  ['one two three', ['one two ', 'three']],
  ['a bcdefghijklm', ['a bcdefghi', 'jklm']],
  ['0123456789 x', ['0123456789', ' x']],
  ['a日本語日本語', ['a日本語日', '本語']],
])('wraps "%s" at ten columns', (text, rows) => {
  expect(wrap([{ text }], 10).map(plainText)).toEqual(rows);
});

test('a span keeps its tone across a break', () => {
  expect(wrap([{ text: 'ab' }, { text: 'cdef', tone: 'added' }], 4)).toEqual([
    [{ text: 'ab' }, { text: 'cd', tone: 'added' }],
    [{ text: 'ef', tone: 'added' }],
  ]);
});

test('wrapping loses no character and makes no row too wide', () => {
  const texts = fc.string({
    unit: fc.oneof(fc.constant(' '), fc.string({ unit: 'grapheme', maxLength: 1 })),
    size: 'medium',
  });
  fc.assert(
    fc.property(texts, fc.integer({ min: 2, max: 30 }), (text, width) => {
      const rows = wrap([{ text }], width).map(plainText);
      expect(rows.join('')).toBe(text);
      expect(rows.filter((row) => stringWidth(row) > width)).toEqual([]);
    }),
    { seed: 1 },
  );
});

test('shortens only what does not fit', () => {
  expect([shorten('abcd', 4), shorten('abcde', 4), shorten('日本語', 4)]).toEqual(['abcd', 'abc…', '日…']);
});
