import { expect, test } from '@jest/globals';
import { lineOf } from './lines.ts';
import { parseFile } from './parse.ts';

const file = parseFile(
  'mcp',
  '/file',
  '\uFEFF{\r\n"l": [{"a": 1}],\r\n"a": {},\r\n/* two\r\nlines */ "a": {\r\n"b": 1},\r\n"z": 1}',
);

test.each([
  [['a'], 5],
  [['a', 'b'], 6],
  [['a', 'missing'], 5],
  [['z'], 7],
  [['missing'], undefined],
])('%j is on line %s', (path, line) => {
  expect(lineOf({ file, path })).toBe(line);
});
