/** A stretch of a text that may be a secret. */
export interface Span {
  readonly start: number;
  readonly value: string;
}

export const REDACTED = '[REDACTED]';

/** The first group of each match. The pattern needs the flags `d` and `g`. */
export function spansOf(text: string, pattern: RegExp, fits?: (value: string) => boolean, offset: number = 0): Span[] {
  const spans: Span[] = [];
  // Not `matchAll`, which copies the pattern at each call.
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [value = '', start = 0] = [match[1], match.indices?.[1]?.[0]];
    if (!fits || fits(value)) spans.push({ start: offset + start, value });
  }
  return spans;
}

/** Spans that overlap get one mask. */
export function redact(text: string, spans: readonly Span[]): string {
  if (spans.length === 0) return text;
  const ranges: { start: number; end: number }[] = [];
  for (const { start, value } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = ranges.at(-1);
    if (last && start < last.end) last.end = Math.max(last.end, start + value.length);
    else ranges.push({ start, end: start + value.length });
  }
  const pieces = ranges.map(({ start }, index) => text.slice(ranges[index - 1]?.end ?? 0, start) + REDACTED);
  return pieces.join('') + text.slice(ranges.at(-1)?.end);
}
