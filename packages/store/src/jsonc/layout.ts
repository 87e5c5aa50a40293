// How a document is laid out, so that new text can look like the rest.
import { createScanner, type Node } from 'jsonc-parser';

export interface Style {
  readonly eol: string;
  readonly indent: string;
  /** What follows `:` and `,` within a line. */
  readonly space: string;
  readonly isOneLine: boolean;
}

export interface Token {
  readonly offset: number;
  readonly text: string;
}

export function styleOf(text: string, root: Node): Style {
  const first = root.children?.[0];
  return {
    eol: /\r\n|\n|\r/.exec(text)?.[0] ?? '\n',
    indent: (first && startsLine(text, first.offset) && indentAt(text, first.offset)) || '  ',
    space: first?.colonOffset === undefined || /\s/.test(text.charAt(first.colonOffset + 1)) ? ' ' : '',
    isOneLine: first !== undefined && !hasLineBreak(text.slice(root.offset, endOf(root))),
  };
}

/** A value as it would stand on a line with the given indentation, or all on one line if there is none. */
export function format(value: unknown, style: Style, indentation: string | undefined): string {
  if (indentation !== undefined) {
    return JSON.stringify(value, null, style.indent).replaceAll('\n', style.eol + indentation);
  }
  // JSON text has no raw line break inside a string, so these are all layout.
  return style.space
    ? JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma) => comma && ', ')
    : JSON.stringify(value);
}

export function endOf({ offset, length }: Pick<Node, 'offset' | 'length'>): number {
  return offset + length;
}

export function hasLineBreak(text: string): boolean {
  return /[\r\n]/.test(text);
}

/** Steps over spaces and tabs, forwards or backwards. */
export function skipBlanks(text: string, position: number, step: 1 | -1): number {
  const isBlank = (at: number): boolean => text[at] === ' ' || text[at] === '\t';
  while (isBlank(step > 0 ? position : position - 1)) position += step;
  return position;
}

export function startsLine(text: string, offset: number): boolean {
  return hasLineBreak(text.charAt(skipBlanks(text, offset, -1) - 1));
}

/** The indentation of the line that holds an offset. */
export function indentAt(text: string, offset: number): string {
  const start = Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1;
  return text.slice(start, skipBlanks(text, start, 1));
}

/** The commas and comments between two offsets that lie between values. */
export function tokensBetween(text: string, start: number, end: number): Token[] {
  const gap = text.slice(start, end);
  const scanner = createScanner(gap);
  const tokens: Token[] = [];
  while (scanner.getPosition() < gap.length) {
    scanner.scan();
    const offset = scanner.getTokenOffset();
    const token = gap.slice(offset, scanner.getPosition());
    if (token.trim() !== '') tokens.push({ offset: start + offset, text: token });
  }
  return tokens;
}
