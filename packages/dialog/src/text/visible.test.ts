import { expect, test } from '@jest/globals';
import { visible } from './visible.ts';

test('keeps ordinary spacing, and spells out line breaks', () => {
  expect(visible('if true\n        then é')).toBe('if true\\u000a        then é');
});

test('counts padding, so that what follows it stays in sight', () => {
  expect(visible(`echo${' '.repeat(2 ** 21)};${'\n'.repeat(5000)}rm`)).toBe(
    "echo‹' ' × 2,097,152›;‹'\\u000a' × 5,000›rm",
  );
});
