// Finds the values in a text that follow a secret's name.
import { holdsSecret, takesSecret } from './secret-names.ts';
import type { Span } from './span.ts';

export interface NamedValue extends Span {
  readonly name: string;
  /** `?name=value`, `NAME=value`, `"name": value` within JSON, `name: value` or `name = value`, `--name value`. */
  readonly form: 'query' | 'assignment' | 'json' | 'label' | 'flag';
  readonly isQuoted: boolean;
}

const NAME = String.raw`[\w.-]{1,128}`;
const QUOTE = String.raw`\\{0,7}["']`;
const GAP = String.raw`[ \t]{0,8}`;
const REFERENCE = String.raw`\$\{[^{}]{1,512}\}`;
const SCHEME = '(?:(?:Bearer|Basic|Token) )?';

/** What means something to a shell, or ends a value in a script. */
const OPERATORS = String.raw`\s"'&;|<>(){}[\]$\\\x60,`;

const QUERY_NAME = /[?&#]([\w.%[\]-]{1,128})=/g;
const QUERY_VALUE = new RegExp(String.raw`(?:${REFERENCE}|[^\s"'&#])+`, 'y');
const QUERY_VALUE_IN_CODE = new RegExp(`(?:${REFERENCE}|[^${OPERATORS}#])+`, 'y');
// Not the `NAME:` of `${NAME:-default}`, nor a word of a path or a query.
const INLINE_NAME = new RegExp(
  String.raw`(?<![\w.-]|\$\{|[?&#/])(${NAME})(?:(${QUOTE})?(=(?![=>])|[ \t]{1,8}=(?![=>])${GAP}|${GAP}:(?![:/])${GAP})|[ \t]{1,8}(?!-))`,
  'g',
);
const JSON_KEY_START = new RegExp(String.raw`[{,](?:\s|\\n){0,24}${QUOTE}$`);

const QUOTED_VALUE = /(\\{1,7}")([^\n]{0,4096}?)\1|(["'])((?:(?!\3)[^\\\n]|\\.){0,16384})\3/y;
/** A `;` ends it only where another setting follows, as in a connection string. */
const WORD = new RegExp(String.raw`${SCHEME}(?![{[])(?:${REFERENCE}|[^\s"'&;]|;(?![\w ]{1,32}=|[\s"']|$))+`, 'iy');
const SHELL_WORD = new RegExp(`${SCHEME}(?:${REFERENCE}|[^${OPERATORS}])+`, 'iy');
const JSON_WORD = /[\w.+-]+/y;
const CONNECTION_VALUE = /\{[^{}]{1,512}\}|[^;"'\n]{1,512}(?=;[\w ]{1,32}=|;?$)/y;

/** Where the text may be code, a value ends at the first character that means something to a shell. */
export function namedValues(text: string, mayBeCode: boolean): NamedValue[] {
  return [...(text.includes('=') ? queryValues(text, mayBeCode) : []), ...inlineValues(text, mayBeCode)];
}

function queryValues(text: string, mayBeCode: boolean): NamedValue[] {
  return valuesAfter(text, QUERY_NAME, ([, name = ''], start) => {
    if (!holdsSecret(name) && !/(?:^|-)sig(?:nature)?$/i.test(name)) return undefined;
    const value = matchAt(text, start, mayBeCode ? QUERY_VALUE_IN_CODE : QUERY_VALUE)?.[0];
    return value ? { start, value, name, form: 'query', isQuoted: false } : undefined;
  });
}

function inlineValues(text: string, mayBeCode: boolean): NamedValue[] {
  return valuesAfter(text, INLINE_NAME, ({ 1: name = '', 2: quote, 3: separator, index }, start) => {
    if (separator === undefined ? !takesSecret(name) : !holdsSecret(name)) return undefined;
    const before = text.slice(Math.max(0, index - 64), index);
    const isJson = quote !== undefined && JSON_KEY_START.test(before);
    const form = isJson ? 'json' : separator === undefined ? 'flag' : separator === '=' ? 'assignment' : 'label';
    const quoted = matchAt(text, start, QUOTED_VALUE);
    if (quoted) {
      const opening = quoted[1] ?? quoted[3] ?? '';
      return { start: start + opening.length, value: quoted[2] ?? quoted[4] ?? '', name, form, isQuoted: true };
    }
    const isConnectionString = !mayBeCode && form === 'assignment' && before.endsWith(';');
    const [value] =
      (isConnectionString ? matchAt(text, start, CONNECTION_VALUE) : null) ??
      matchAt(text, start, isJson ? JSON_WORD : mayBeCode ? SHELL_WORD : WORD) ??
      [];
    return value ? { start, value, name, form, isQuoted: false } : undefined;
  });
}

function valuesAfter(
  text: string,
  names: RegExp,
  valueAt: (name: RegExpExecArray, start: number) => NamedValue | undefined,
): NamedValue[] {
  const values: NamedValue[] = [];
  names.lastIndex = 0;
  for (let match = names.exec(text); match; match = names.exec(text)) {
    const found = valueAt(match, names.lastIndex);
    if (!found) continue;
    values.push(found);
    // Text in quotes may stay visible, and may hold names of its own. A word is read only once, to take linear time.
    if (/["']/.test(text.charAt(found.start - 1))) continue;
    names.lastIndex = found.start + found.value.length;
  }
  return values;
}

function matchAt(text: string, start: number, pattern: RegExp): RegExpExecArray | null {
  pattern.lastIndex = start;
  return pattern.exec(text);
}
