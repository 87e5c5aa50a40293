// A server's text is hostile. It is shown quoted, with whatever cannot be seen spelled out.
import { escapeInvisible, isObject, stringAt, type ToolChange, type ToolRecord } from '@mcpctl/core';
import { padded, shorten, widthOf } from '@mcpctl/dialog/text';
import { styled, type Line } from '../terminal/output.ts';
import { count } from '../wording/phrases.ts';

const NAME_WIDTH = 40;
const DESCRIPTION_WIDTH = 60;
/** Down to the fields of a tool. Indenting further would let a deeply nested schema grow a hundredfold. */
const LAID_OUT_LEVELS = 5;
const CHANGE_STYLES = { added: 'green', changed: 'yellow', removed: 'red' } as const;

/** The largest servers first, and in each the largest tools. */
export function toolTable(servers: ReadonlyMap<string, readonly ToolRecord[]>): Line[] {
  const sorted = [...servers].sort(([, a], [, b]) => total(b, 'bytes') - total(a, 'bytes'));
  const lines = sorted.flatMap(([server, records]) => [...serverLines(server, records), '']);
  return lines.length > 0 ? [...lines, [styled('dim', 'Tokens are an estimate: one for every 4 bytes.')]] : [];
}

export function changeLines({ server, tool, change, fields }: ToolChange): Line[] {
  const values = fields.flatMap(({ path, before, after }): Line[] => [
    `  ${path.map(shownName).join('.')}:`,
    ...(before === undefined ? [] : [[styled('red', `    - ${quoted(before)}`)]]),
    ...(after === undefined ? [] : [[styled('green', `    + ${quoted(after)}`)]]),
  ]);
  return [[`${server}: `, styled(CHANGE_STYLES[change], change), ` ${shownName(tool)}`], ...values];
}

/** JSON with a line for each field of a tool, so that a diff of it reads well. */
export function jsonLines(document: object): string[] {
  return layOut(document, 0).split('\n');
}

function serverLines(server: string, records: readonly ToolRecord[]): Line[] {
  const kept = records.filter(({ dropped }) => !dropped);
  const size = `${count(total(kept, 'bytes'), 'byte')}, about ${count(total(kept, 'estimatedTokens'), 'token')}`;
  const dropped = kept.length < records.length ? `; Claude Code would drop ${records.length - kept.length} more` : '';
  const heading = [styled('bold', `${server}:`), ` ${count(kept.length, 'tool')}, ${size}${dropped}`];
  if (records.length === 0) return [heading];

  const nameWidth = Math.max(
    'tool'.length,
    ...records.map(({ name }) => widthOf(shorten(shownName(name), NAME_WIDTH))),
  );
  const row = (bytes: string, tokens: string, name: string): string =>
    `  ${bytes.padStart(7)}  ${tokens.padStart(7)}  ${padded(name, nameWidth)}  `;
  const rows = records
    .toSorted((a, b) => b.bytes - a.bytes)
    .flatMap((record): Line[] => {
      const { bytes, estimatedTokens, name, definition } = record;
      const description = stringAt(definition, ['description']);
      const start = row(String(bytes), String(estimatedTokens), shorten(shownName(name), 4 * NAME_WIDTH));
      return [
        (start + (description ? shorten(quoted(description), DESCRIPTION_WIDTH) : '')).trimEnd(),
        ...remarksOn(record).map((remark) => [row('', '', '').slice(0, -nameWidth), styled('yellow', remark)]),
      ];
    });
  return [heading, [styled('dim', `${row('bytes', '~tokens', 'tool')}description`)], ...rows];
}

function remarksOn({ dropped, definition }: ToolRecord): string[] {
  const json = JSON.stringify(definition);
  return [
    ...(dropped ? [`dropped: it ${dropped}`] : []),
    ...(escapeInvisible(json) === json ? [] : ['holds invisible characters, which --json spells out']),
  ];
}

function layOut(value: unknown, level: number): string {
  if (level === LAID_OUT_LEVELS || !(isObject(value) || Array.isArray(value))) return quoted(value);
  const [open, close] = isObject(value) ? '{}' : '[]';
  const indent = `\n${'  '.repeat(level)}`;
  const items = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => `${indent}  ${isObject(value) ? `${quoted(key)}: ` : ''}${layOut(item, level + 1)}`);
  return `${open}${items.join(',')}${items.length > 0 ? indent : ''}${close}`;
}

function shownName(name: string): string {
  return /^[\w.-]+$/.test(name) ? name : quoted(name);
}

function quoted(value: unknown): string {
  return escapeInvisible(JSON.stringify(value));
}

function total(records: readonly ToolRecord[], measure: 'bytes' | 'estimatedTokens'): number {
  return records.reduce((sum, record) => sum + record[measure], 0);
}
