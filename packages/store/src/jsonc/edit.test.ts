import { describe, expect, test } from '@jest/globals';
import { applyChanges, type Change } from '@mcpctl/core';
import fc from 'fast-check';
import { applyEdits, modify, parseTree, type Node } from 'jsonc-parser';
import { editedText } from './edit.ts';
import { parseFile } from './parse.ts';

const set = (path: string, value: unknown): Change => ({ op: 'set', path: path.split('.'), value });
const remove = (path: string): Change => ({ op: 'delete', path: path.split('.') });
const include = (...names: string[]): Change => ({ op: 'include', path: ['l'], items: names });
const exclude = (...names: string[]): Change => ({ op: 'exclude', path: ['l'], items: names });
const replace = (index: number, from: string, to: string): Change => ({ op: 'replace', path: ['l'], index, from, to });
const fileOf = (text: string) => parseFile('mcp', '/file', text);
const edit = (text: string, ...changes: Change[]) => editedText({ file: fileOf(text), changes })?.join('');

test.each<[string, string, Change, string]>([
  ['starts an empty file', '', set('a.b', 1), '{\n  "a": {\n    "b": 1\n  }\n}\n'],
  ['starts a file of comments', '// mine', set('a', 1), '// mine\n{\n  "a": 1\n}\n'],
  [
    'follows tabs and CRLF',
    '\uFEFF{\r\n\t"a": 1\r\n}',
    set('b', [1]),
    '\uFEFF{\r\n\t"a": 1,\r\n\t"b": [\r\n\t\t1\r\n\t]\r\n}',
  ],
  ['leaves a comment on its line', '{\n  "a": 1 // one\n}', set('b', 2), '{\n  "a": 1, // one\n  "b": 2\n}'],
  ['uses a trailing comma and adds none', '{\n  "a": 1,\n}', set('b', 2), '{\n  "a": 1,\n  "b": 2\n}'],
  ['stays minified', '{"a":1}', set('b', { c: [1, 2] }), '{"a":1,"b":{"c":[1,2]}}'],
  ['stays on one line', '{ "a": 1 }', set('b', { c: [1, 2] }), '{ "a": 1, "b": {"c": [1, 2]} }'],
  ['opens an empty object', '{\n    "a": {}\n}', set('a.b', 1), '{\n    "a": {\n        "b": 1\n    }\n}'],
  ['sets the last of duplicates', '{"a":1,"a":2}', set('a', 3), '{"a":1,"a":3}'],
  ['keeps the spelling of numbers', '{\n  "n": 1.50,\n  "a": 1\n}', set('a', 2), '{\n  "n": 1.50,\n  "a": 2\n}'],
  ['takes __proto__ as a key', '{"a":1}', set('__proto__.b', 1), '{"a":1,"__proto__":{"b":1}}'],
  ['removes a whole line', '{\n  "a": 1,\n  "b": 2,\n  "c": 3\n}\n', remove('b'), '{\n  "a": 1,\n  "c": 3\n}\n'],
  [
    'keeps the comments around it',
    '{\n  "a": 1, // one\n  // two\n  "b": 2 // three\n}',
    remove('b'),
    '{\n  "a": 1 // one\n  // two\n  // three\n}',
  ],
  ['removes the last on a line', '{ "a": 1, "b": 2 }', remove('b'), '{ "a": 1 }'],
  ['removes the only one before a trailing comma', '{"a":{"b":1,}}', remove('a.b'), '{"a":{}}'],
  ['appends to a list on one line', '{"l": ["a"]}', include('a', 'b'), '{"l": ["a", "b"]}'],
  ['turns a lone name into a list', '{"l": "a"}', include('b'), '{"l": ["a", "b"]}'],
  ['removes each copy of a name', '{"l": ["a", "b", "a"]}', exclude('a'), '{"l": ["b"]}'],
  [
    'replaces one item',
    '{"l": ["a" , /* x */"a",\n"\\u0061",]}',
    replace(1, 'a', 'b"'),
    '{"l": ["a" , /* x */"b\\"",\n"\\u0061",]}',
  ],
])('%s', (_, before, change, after) => {
  expect(edit(before, change)).toBe(after);
});

test.each(['{"l": ["b"]}', '{"l": []}', '{"l": "a"}', '{}'])(
  'an item that is not there is not replaced in %s',
  (text) => {
    expect(edit(text, replace(0, 'a', 'c'))).toBeUndefined();
  },
);

test.each([
  ['two spaces', (value) => JSON.stringify(value, null, 2)],
  ['tabs and CRLF', (value) => JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n')],
  ['one line', (value) => JSON.stringify(value)],
  ['a byte order mark and a comment', (value) => `\uFEFF// {\n${JSON.stringify(value, null, 2)}`],
])('a large file with %s keeps its layout', (_, spell) => {
  const many = Object.fromEntries(
    Array.from({ length: 3000 }, (_each, index) => [`p${index}`, { l: ['"}\\', index, ' '.repeat(index % 500)] }]),
  );
  const value = { first: 1, many, last: [] };
  for (const changes of [
    [set('many.p7.new', { a: 1 }), remove('many.p9')],
    [set('many.new.a', 1), remove('first')],
    [remove('many.p2999'), set('z', 1)],
    [set('many.p1.l', '\0folded')],
  ]) {
    expect(edit(spell(value), ...changes)).toBe(spell(applyChanges({ value }, changes)));
  }
});

test('gives nothing where nothing changes', () => {
  expect(edit('{"a": 1, "l": ["x"]}', set('a', 1), remove('b.c'), include('x'), exclude('y'))).toBeUndefined();
});

test('refuses to replace what is in the way', () => {
  expect(() => edit('{"a": null}', set('a.b', 1))).toThrow('Cannot edit /file: "a" is not an object.');
  expect(() => edit('{"l": {}}', include('a'))).toThrow('Cannot edit /file: "l" is not a list.');
});

test('refuses a result that could not be read again', () => {
  expect(() => edit('{}', set('a', JSON.parse('['.repeat(256) + ']'.repeat(256))))).toThrow('limit of 256');
});

test('drops trailing commas and nothing else', () => {
  const file = fileOf('{"a": [1, /* , */ ], "b": ",]", }');
  expect(editedText({ file, changes: [], dropTrailingCommas: true })?.join('')).toBe('{"a": [1 /* , */ ], "b": ",]" }');
});

test("jsonc-parser's own modify still corrupts arrays, which is why this editor exists", () => {
  expect(applyEdits('[1,22]', modify('[1,22]', [1], undefined, {}))).toBe('[12]');
});

describe('for any document', () => {
  const key = fc.constantFrom('a', 'b', 'l', 'é', '__proto__');
  const name = fc.constantFrom('x', 'y', '//', '",');
  const gap = fc
    .array(fc.constantFrom(' ', '\t', '\n', '\r\n', '\n  ', '/*#,}*/', '//#,]\n', '//# \r\n'), { maxLength: 3 })
    .map((parts) => parts.join(''));
  const container = (open: string, member: fc.Arbitrary<string>, close: string) =>
    fc
      .tuple(fc.array(fc.tuple(gap, member, gap), { maxLength: 4 }), fc.boolean(), gap)
      .map(([members, trails, end]) => {
        return (
          open +
          members.map((parts) => parts.join('')).join(',') +
          (trails && members.length > 0 ? ',' : '') +
          end +
          close
        );
      });
  const { object } = fc.letrec<{ value: string; object: string }>((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('1.50', '12345678901234567890', 'null', '"\\u0041"'),
      name.map((each) => JSON.stringify(each)),
      container('[', tie('value'), ']'),
      tie('object'),
    ),
    object: container(
      '{',
      fc.tuple(key, gap, gap, tie('value')).map(([k, a, b, value]) => `"${k}"${a}:${b}${value}`),
      '}',
    ),
  }));
  // Each comment gets a number, so that none can stand in for another.
  const document = fc
    .tuple(fc.constantFrom('', '\uFEFF'), gap, object, gap)
    .map((parts) => parts.join('').replace(/#/g, (_, at) => `#${at}#`));
  const path = fc.array(key, { minLength: 1, maxLength: 3 });
  const change = fc.oneof(
    fc.record({ op: fc.constant('set' as const), path, value: fc.jsonValue({ maxDepth: 2 }) }),
    fc.record({ op: fc.constant('delete' as const), path }),
    fc.record({ op: fc.constantFrom('include' as const, 'exclude' as const), path, items: fc.array(name) }),
  );

  function intended(text: string, changes: Change[]) {
    try {
      return applyChanges(fileOf(text), changes);
    } catch {
      return fc.pre(false);
    }
  }

  test('edits give the intended value, and add no comment or trailing comma to a strict file', () => {
    fc.assert(
      fc.property(document, fc.array(change, { maxLength: 3 }), (text, changes) => {
        const value = intended(text, changes);
        const result = fileOf(edit(text, ...changes) ?? text);
        expect(result.problem).toBeUndefined();
        expect(JSON.stringify(result.value)).toBe(JSON.stringify(value));
        expect(!result.notStrict || fileOf(text).notStrict).toBeTruthy();
      }),
    );
  });

  test('an edit keeps every comment and token outside the value that it changes, in order and as spelled', () => {
    fc.assert(
      fc.property(document, change, (text, each) => {
        intended(text, [each]);
        expect(isSubsequence(untouchedTokens(text, each), tokensOf(edit(text, each) ?? text))).toBe(true);
      }),
    );
  });

  test('a large file, of which only an outline is edited, gives the same value and keeps the same tokens', () => {
    const ballast = `/*${' '.repeat(70_000)}*/`;
    fc.assert(
      fc.property(document, fc.array(change, { minLength: 1, maxLength: 3 }), (text, changes) => {
        const value = intended(text, changes);
        const large = (edit(text + ballast, ...changes) ?? text).replace(ballast, '');
        expect(JSON.stringify(fileOf(large).value)).toBe(JSON.stringify(value));
        expect(tokensOf(large)).toEqual(tokensOf(edit(text + '/**/', ...changes)?.replace('/**/', '') ?? text));
      }),
    );
  });

  test('adding a key only inserts: every old byte stays, but for blanks in an empty object', () => {
    fc.assert(
      fc.property(document, fc.jsonValue({ maxDepth: 2 }), (text, value) => {
        fc.pre(Object.keys(fileOf(text).value).length > 0);
        expect(isSubsequence(text.split(''), edit(text, set('new', value))!.split(''))).toBe(true);
      }),
    );
  });

  test('removing a key only cuts', () => {
    fc.assert(
      fc.property(document, key, (text, unwanted) => {
        const after = edit(text, remove(unwanted)) ?? text;
        fc.pre(Object.keys(fileOf(after).value).length > 0);
        expect(isSubsequence(after.split(''), text.split(''))).toBe(true);
      }),
    );
  });
});

function isSubsequence(part: string[], whole: string[]) {
  return whole.reduce((matched, item) => matched + Number(item === part[matched]), 0) === part.length;
}

/** Comments, literals and brackets. Commas and blanks may come and go with a member. */
function tokensOf(text: string): string[] {
  return text.match(/\uFEFF|\/\*.*?\*\/|\/\/[^\r\n]*|"(?:\\.|[^"\\])*"|[\w.+-]+|[{}[\]:]/g) ?? [];
}

function untouchedTokens(text: string, change: Change): string[] {
  const body = text.replace('\uFEFF', ' ');
  let targets = [parseTree(body, [], { allowTrailingComma: true })!];
  for (const key of change.path) {
    const parent = targets.at(-1);
    targets =
      parent?.type === 'object'
        ? parent.children!.filter((each) => each.children![0]!.value === key).map((each) => each.children![1]!)
        : [];
  }
  const last = targets.at(-1);
  const replaced = (): Node[] => {
    if (change.op === 'delete') return targets.map((node) => node.parent!);
    if (change.op === 'set' || last?.type !== 'array') return targets.slice(-1);
    return last.children!.filter((item) => change.op === 'exclude' && change.items.includes(item.value));
  };
  return tokensOf(
    replaced().reduce(
      (kept, { offset, length }) => kept.slice(0, offset) + ' '.repeat(length) + kept.slice(offset + length),
      text,
    ),
  );
}
