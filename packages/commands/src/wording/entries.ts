import {
  escapeInvisible,
  fieldsOf,
  maskEntry,
  maskProvidedEntry,
  SCOPES,
  type Decision,
  type Entry,
  type Field,
  type FieldChange,
  type FileDiff,
  type Masking,
  type Server,
} from '@mcpctl/core';
import { styled, type Line, type Span, type Style } from '../terminal/output.ts';
import { changesOf, pinNotes, type Changes } from './pins.ts';
import { location } from './places.ts';

const LABEL_WIDTH = 11;
const SIGN_STYLES: Readonly<Record<string, Style>> = { '+': 'green', '-': 'red', '@': 'dim' };

export function shownEntry({ entry, scope }: Pick<Server, 'entry' | 'scope'>, masking: Masking): Entry {
  return SCOPES[scope].isConfidential ? maskProvidedEntry(entry) : maskEntry(entry, masking);
}

/** An indented line with a label column. */
export function row(label: string, ...spans: Span[]): Line {
  return ['  ', styled('dim', label.padEnd(LABEL_WIDTH)), ' ', ...spans];
}

/** With invisible characters spelled out. */
export function rowsOf(fields: readonly Field[]): Line[] {
  return fields.map(({ label, value }) => row(escapeInvisible(label), escapeInvisible(value)));
}

/** What a server would run. */
export function fieldRows(server: Server, masking: Masking = 'audit'): Line[] {
  return rowsOf(fieldsOf(shownEntry(server, masking)));
}

export function changeTexts({ fields, diffs }: Changes): string[] {
  const texts = [...fields.map(fieldChangeText), ...diffs.flatMap(diffTexts)];
  return texts.length > 0 ? texts : ['only in a masked value, or in a field that is not shown'];
}

/** One of `changeTexts`, in the colour of its sign. */
export function styledChange(text: string): Span {
  const style = SIGN_STYLES[text.charAt(0)];
  return style ? styled(style, text) : text;
}

export function changeRows(changes: Changes | undefined): Line[] {
  return (changes ? changeTexts(changes) : []).map((text, index) =>
    row(index === 0 ? 'Changed' : '', styledChange(text)),
  );
}

/** A heading for a server, what it would run, how it has changed, and what its pin covers. */
export function serverBlock(
  heading: string,
  server: Server,
  decision: Decision,
  options: { masking?: Masking; entryOnly?: boolean } = {},
): Line[] {
  return [
    [styled('bold', heading), styled('dim', `  ${location(server)}`)],
    ...fieldRows(server, options.masking),
    ...changeRows(changesOf(server, decision)),
    ...rowsOf(pinNotes(server, decision, options.entryOnly)),
  ];
}

function fieldChangeText({ change, label, value }: FieldChange): string {
  return `${change === 'added' ? '+' : '-'} ${label} ${escapeInvisible(value)}`;
}

function diffTexts({ path, lines, note }: FileDiff): string[] {
  const heading = `File ${path}${note === undefined ? ':' : `: ${note}`}`;
  return [heading, ...lines].map((line) => escapeInvisible(line.replaceAll('\t', '    ')));
}
