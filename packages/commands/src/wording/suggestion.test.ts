import { expect, test } from '@jest/globals';
import { suggestion } from './suggestion.ts';

const KNOWN = ['reject', 'reset-project-choices', '--no-health'];

test.each([
  ['rejetc', 'Did you mean "reject"?'],
  ['reset', 'Did you mean "reset-project-choices"?'],
  ['-', undefined],
  ['launch', undefined],
])('%s gives %s', (word, expected) => {
  expect(suggestion(word, KNOWN)).toBe(expected);
});
