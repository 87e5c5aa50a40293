// Finds its way in JSON text without building anything, which on a large file is twenty times as fast as jsonc-parser.
// It steps over comments and validates nothing.
const QUOTE = 0x22;
const SLASH = 0x2f;
const BACKSLASH = 0x5c;
const OPEN_BRACKET = 0x5b;
const CLOSE_BRACKET = 0x5d;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;

const SEPARATORS = /[\s,:]*/y;
const LITERAL = /[^\s,\]}/]*/y;
const REST_OF_LINE = /[^\r\n]*/y;

export interface Property {
  readonly key: string;
  readonly keyOffset: number;
  readonly valueOffset: number;
}

/** Where the next key, value or closing bracket starts. */
export function nextToken(text: string, offset: number): number {
  let position = after(SEPARATORS, text, offset);
  while (text.charCodeAt(position) === SLASH) position = after(SEPARATORS, text, endOfComment(text, position));
  return position;
}

/** Where the value that starts at an offset ends, or -1 as soon as it has more than `levels` levels. */
export function endOfValue(text: string, offset: number, levels: number = Infinity): number {
  const first = text.charCodeAt(offset);
  if (first === QUOTE) return endOfString(text, offset);
  if (first !== OPEN_BRACE && first !== OPEN_BRACKET) return after(LITERAL, text, offset);
  let depth = 0;
  let position = offset;
  const { length } = text;
  while (position < length) {
    const code = text.charCodeAt(position++);
    if (code <= 0x20) continue;
    if (code === QUOTE) position = endOfString(text, position - 1);
    else if (code === SLASH) position = endOfComment(text, position - 1);
    else if ((code === OPEN_BRACE || code === OPEN_BRACKET) && ++depth > levels) return -1;
    else if ((code === CLOSE_BRACE || code === CLOSE_BRACKET) && --depth === 0) break;
  }
  return position;
}

/** Visits the properties of the object at an offset, and gives its end. `visit` gives the end of each value. */
export function walkObject(text: string, offset: number, visit: (property: Property) => number): number {
  let keyOffset = nextToken(text, offset + 1);
  while (text.charCodeAt(keyOffset) === QUOTE) {
    const keyEnd = endOfString(text, keyOffset);
    const key = JSON.parse(text.slice(keyOffset, keyEnd)) as string;
    keyOffset = nextToken(text, visit({ key, keyOffset, valueOffset: nextToken(text, keyEnd) }));
  }
  return keyOffset + 1;
}

function endOfString(text: string, offset: number): number {
  for (let quote = text.indexOf('"', offset + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(quote - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}

function endOfComment(text: string, offset: number): number {
  if (text[offset + 1] !== '*') return after(REST_OF_LINE, text, offset);
  const closer = text.indexOf('*/', offset + 2);
  return closer < 0 ? text.length : closer + 2;
}

function after(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : text.length;
}
