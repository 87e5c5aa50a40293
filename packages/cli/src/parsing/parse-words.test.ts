import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { textOf } from '../../../core/src/testing/arbitraries.ts';
import { COMMANDS } from '../command-table.ts';
import { parseWords } from './parse-words.ts';

const parse = (...words: string[]) => parseWords(words, COMMANDS.add());

test.each([
  [['-y'], 'Unknown flag "-y".'],
  [['-1'], 'Unknown flag "-1".'],
  [['--scop', 'user'], 'Unknown flag "--scop". Did you mean "--scope"?'],
  [['--api-key=abc'], 'Unknown flag "--api-key=[REDACTED]".'],
  [['--replace=yes'], 'Unknown flag "--replace=yes".'],
  [['--constructor'], 'Unknown flag "--constructor".'],
  [['-e', 'A=1', '-e'], '--env needs a value.'],
  [['repo', 'git', '-C', 'x'], `"-C" cannot stand after the server's command.`],
  [['-e', '--', 'x'], '--env needs a value.'],
])('%j is refused', (words, message) => {
  expect(parse(...words).error?.message).toContain(message);
});

// An argument holds no NUL.
const word = textOf(
  '-',
  '--',
  '=',
  '"',
  "'",
  'true',
  'false',
  '1',
  '0x10',
  '.',
  ' ',
  'scope',
  'no-',
  'e',
  's',
  '_',
  '__proto__',
  'help',
).filter((text) => !text.includes('\0'));
const operand = word.filter((text) => !/^-./s.test(text));
const listItem = word.filter((text) => !text.startsWith('-'));

test('every operand and value arrives as it was typed, however it is spelled', () => {
  const part = fc.oneof(
    operand.map((text) => ({ words: ['--replace', text], operand: text })),
    word
      .filter((text) => text !== '--')
      .chain((scope) =>
        fc
          .constantFrom(['-s', scope], ['--scope', scope], [`--scope=${scope}`], ...(scope ? [[`-s${scope}`]] : []))
          .map((words) => ({ words, scope })),
      ),
    fc.array(listItem, { minLength: 1 }).map((env) => ({ words: ['-e', ...env], env })),
    fc.tuple(listItem, operand).map(([item, text]) => ({ words: [`--env=${item}`, text], env: [item], operand: text })),
  ) as fc.Arbitrary<{ words: string[]; operand?: string; scope?: string; env?: string[] }>;
  fc.assert(
    fc.property(fc.array(part), fc.array(word), (parts, tail) => {
      const parsed = parse(...parts.flatMap(({ words }) => words), '--', ...tail);
      expect({
        error: parsed.error,
        head: parsed.head,
        tail: parsed.tail,
        scope: parsed.occurrences('scope').at(-1)?.[0],
        env: parsed.occurrences('env'),
      }).toEqual({
        head: parts.flatMap((each) => each.operand ?? []),
        tail,
        scope: parts.flatMap((each) => each.scope ?? []).at(-1),
        env: parts.flatMap((each) => (each.env ? [each.env] : [])),
      });
    }),
  );
});

test('any words at all give operands that were typed, and no crash', () => {
  fc.assert(
    fc.property(fc.array(word), (words) => {
      expect(words).toEqual(expect.arrayContaining([...parse(...words).head]));
    }),
  );
});
