// Text here can be megabytes long, so each function makes one pass and stops as early as it can.
import { plainText, type Line } from './line.ts';
import { columnsOf } from './width.ts';

/**
 * Breaks a line into rows of at most `width` columns, after a space where there is one near the edge. Every character
 * is kept, so the rows joined are the line.
 */
export function wrap(line: Line, width: number): Line[] {
  const text = plainText(line);
  const rows: Line[] = [];
  let start = 0;
  do {
    const edge = fittingEnd(text, start, width);
    const afterSpace = start + text.slice(start, edge).lastIndexOf(' ') + 1;
    const end = edge < text.length && afterSpace > (start + edge) / 2 ? afterSpace : edge;
    rows.push(slice(line, start, end));
    start = end;
  } while (start < text.length);
  return rows;
}

/** For a title or a label, whose whole text is shown elsewhere. */
export function shorten(text: string, width: number): string {
  return fittingEnd(text, 0, width) === text.length ? text : `${text.slice(0, fittingEnd(text, 0, width - 1))}…`;
}

/** Where the text from `start` on passes `width` columns. It takes one character even if that does not fit. */
function fittingEnd(text: string, start: number, width: number): number {
  let end = start;
  for (let used = 0; end < text.length;) {
    const codePoint = text.codePointAt(end) ?? 0;
    used += columnsOf(codePoint);
    if (used > width && end > start) break;
    end += codePoint > 0xffff ? 2 : 1;
  }
  return end;
}

function slice(line: Line, start: number, end: number): Line {
  let offset = 0;
  return line.flatMap((span) => {
    const text = span.text.slice(Math.max(0, start - offset), Math.max(0, end - offset));
    offset += span.text.length;
    return text === '' ? [] : [{ ...span, text }];
  });
}
