import { expect, test } from '@jest/globals';
import { given, memory } from '../testing/memory.ts';

const { readFile, required } = await import('./read-file.ts');

test.each([
  ['{\n  "a": 1\n  "b": 2\n}', '/file:3 is not valid JSON: comma expected.'],
  ['{"token": s3cr3t}', '/file:1 is not valid JSON: invalid symbol.'],
  ['[]', '/file:1 does not hold a JSON object.'],
  [`{"a":${'['.repeat(256)}${']'.repeat(256)}}`, '/file:1 is nested deeper than the limit of 256 levels.'],
  ['['.repeat(100_000), '/file:1 is nested deeper than the limit of 256 levels.'],
  [' '.repeat(2 * 1024 * 1024 + 1), '/file is larger than the limit of 2 MiB.'],
])('a bad file gets its line and its cause (%#)', (text, message) => {
  given({ '/file': text });
  expect(() => required(readFile('mcp', '/file'))).toThrow(message);
});

test.each([Buffer.from('\uFEFF{}', 'utf16le'), Buffer.from('{"a":"é"}', 'latin1')])(
  'other encodings are refused, as an edit would damage them (%#)',
  (bytes) => {
    memory.writeFileSync('/file', bytes);
    expect(readFile('mcp', '/file').problem?.cause).toMatch(/not UTF-8.*UTF-16/);
  },
);

test('brackets in strings and comments are no nesting, and hide none', () => {
  const [open, close] = ['['.repeat(300), ']'.repeat(300)];
  given({ '/flat': `{"a\\"${open}": 1 /* ${open} */}`, '/deep': `{ // "\n"\\\\${close}": ${open}${close}}` });
  expect(readFile('mcp', '/flat').problem).toBeUndefined();
  expect(readFile('mcp', '/deep').problem).toMatchObject({ kind: 'too-deep', line: 2 });
});

test('the replacement character is text like any other', () => {
  given({ '/file': { a: '\uFFFD' } });
  expect(readFile('mcp', '/file').value).toEqual({ a: '\uFFFD' });
});

test('a comment is read in a settings file, and is an error in a managed one', () => {
  given({ '/file': '{\n  "a": "//", // note\n}' });
  expect(readFile('user-settings', '/file')).toMatchObject({
    value: { a: '//' },
    notStrict: { what: 'comment', line: 2 },
  });
  expect(readFile('managed', '/file').problem).toMatchObject({ cause: 'is not valid JSON: it has a comment', line: 2 });
});

test('a file under something that is no folder is missing', () => {
  given({ '/app/.claude': 'text' });
  expect(readFile('project-settings', '/app/.claude/settings.json')).toMatchObject({ exists: false });
});
