import { expect, test } from '@jest/globals';
import { escapeInvisible } from '@mcpctl/core';
import fc from 'fast-check';
import { parsers } from 'prettier/plugins/markdown';
import { markdownLines, terminalLines, type ShownChange } from './report.ts';

const PIECES = ['`', '```', '~~~', '\n', '\r', ' ', '|', '#', '<b>', '<!--', '@all', '[a](b)', 'https://a.example'];
const hostile = fc
  .array(fc.constantFrom(...PIECES, '\\', '*', '&amp;', '\u202e', '\u200b', '\u2028', '\u001b[2J', 'x'), {
    maxLength: 8,
  })
  .map((pieces) => pieces.join(''));

const changeWith = (text: string): ShownChange => ({
  kind: 'server',
  change: 'changed',
  name: text,
  file: text,
  line: 1,
  fields: [{ change: 'added', label: 'Command', value: text }],
  diffs: [{ path: text, lines: [` ${text}`, `+${text}`] }],
});

interface MarkdownNode {
  type: string;
  value?: string;
  children?: MarkdownNode[];
}

async function nodesOf(text: string) {
  const flatten = (node: MarkdownNode): MarkdownNode[] => [node, ...(node.children ?? []).flatMap(flatten)];
  const markdown = markdownLines([changeWith(text)], text).join('\n');
  return flatten(await parsers.markdown.parse(markdown, {} as never));
}

test('no text changes the structure or the prose of the Markdown, and all of it is there as code', async () => {
  const outline = (nodes: MarkdownNode[]) => nodes.map(({ type, value }) => (type === 'text' ? value : type));
  const usual = outline(await nodesOf('plain'));
  await fc.assert(
    fc.asyncProperty(hostile, async (text) => {
      const nodes = await nodesOf(text);
      const shown = escapeInvisible(text);
      expect(outline(nodes)).toEqual(usual);
      expect(nodes.at(-1)?.value).toBe(`+ Command ${shown}\nFile ${shown}:\n ${shown}\n+${shown}`);
    }),
  );
});

test('no control or invisible character reaches the terminal', () => {
  fc.assert(
    fc.property(hostile, (text) => {
      const spans = terminalLines([changeWith(text)], text).flat();
      expect(spans.map((span) => (typeof span === 'string' ? span : span.text)).join('')).toMatch(/^[ -~]*$/);
    }),
  );
});
