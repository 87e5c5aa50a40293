// Everything that is printed passes through here, so no control character in anyone's text reaches the terminal.
import { blankControls, escapeControls } from '@mcpctl/core';
import type { Host, OutputStream } from '../context.ts';

const STYLE_CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 } as const;

export type Style = keyof typeof STYLE_CODES;
export type Span = string | { readonly style: Style; readonly text: string };
export type Line = string | readonly Span[];

export function styled(style: Style, text: string): Span {
  return { style, text };
}

export function usesColor(host: Host, stream: OutputStream): boolean {
  return !host.env.NO_COLOR && host.env.TERM !== 'dumb' && host.isTerminal(stream);
}

/** Prints a result. */
export function print(host: Host, lines: readonly Line[]): void {
  writeLines(host, 'stdout', lines);
}

/** Prints whatever is not the result: warnings, hints and errors. */
export function tell(host: Host, lines: readonly Line[]): void {
  writeLines(host, 'stderr', lines);
}

export function warning(text: string): Line {
  return [styled('yellow', 'warning:'), ` ${text}`];
}

/** One object a line. */
export function printJson(host: Host, objects: readonly object[]): void {
  print(
    host,
    objects.map((object) => escapeControls(JSON.stringify(object))),
  );
}

function writeLines(host: Host, stream: OutputStream, lines: readonly Line[]): void {
  if (lines.length === 0) return;
  const hasColor = usesColor(host, stream);
  const render = (span: Span): string => {
    if (typeof span === 'string') return blankControls(span);
    return hasColor
      ? `\u001b[${STYLE_CODES[span.style]}m${blankControls(span.text)}\u001b[0m`
      : blankControls(span.text);
  };
  host.write(
    stream,
    lines.map((line) => `${typeof line === 'string' ? render(line) : line.map(render).join('')}\n`).join(''),
  );
}
