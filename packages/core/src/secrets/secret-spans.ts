// Finds the secrets in text. Every pattern here takes linear time: a repository chooses the input.
import { isSecretName } from './secret-names.ts';

/** Gives what to show for a value that stands where a secret would. */
export type Conceal = (secret: string) => string;

export const REDACTED = '[REDACTED]';

const NAME = String.raw`[\w.-]{1,128}`;
const QUOTED = String.raw`"[^"\n]{0,4096}"|'[^'\n]{0,4096}'`;
const REFERENCE = String.raw`\$\{[^{}]{1,512}\}`;
const WORD = String.raw`(?:${REFERENCE}|[^\s"'&])+`;

const HAS_SEPARATOR = /[=:\s]/;
const FLAG = new RegExp(`^--?(${NAME})$`);
const WHOLE_ASSIGNMENT = new RegExp(String.raw`^(${NAME})(=|:(?!//)[ \t]*)([^]*)$`);
// `https://host:443#@other` has no login, and masking one would disguise the real host.
const URL_LOGIN = /(:\/\/[^\s/:?#\\]{0,256}:)(?!\d*[?#\\])([^\s/]{1,2048})@/g;
const URL_TOKEN_LOGIN = /(:\/\/)([\w-]{20,512})@/g;
const QUERY_NAME = new RegExp(String.raw`[?&#]([\w.%[\]-]{1,128})=`, 'g');
const QUERY_VALUE = new RegExp(String.raw`(?:${REFERENCE}|[^\s"'&#])+`, 'y');
// `NAME=`, `Name: `, `"name": ` or `--name `, but not the `NAME:` of `${NAME:-default}`.
const INLINE_NAME = new RegExp(
  String.raw`(?<![\w.-]|\$\{|[?&#/])(?:(${NAME})["']?(?:=|:(?!//)[ \t]{0,8})|(-${NAME})[ \t]{1,8}(?!-))`,
  'g',
);
const INLINE_VALUE = new RegExp(`${QUOTED}|(?:(?:Bearer|Basic|Token) )?${WORD}`, 'iy');

/** A value of an `env` or `headers` object. */
export function concealValue(name: string, value: string, conceal: Conceal): string {
  return isSecretName(name) ? concealWhole(value, conceal) : concealInText(value, conceal);
}

/** A command's arguments: `--name value`, `--name=value`, `NAME=value` and `Name: value`. */
export function concealArguments(args: readonly string[], conceal: Conceal): string[] {
  return args.map((arg, index) => {
    const flag = FLAG.exec(args[index - 1] ?? '')?.[1];
    const isSecret = flag !== undefined && !arg.startsWith('--') && isSecretName(flag);
    return isSecret ? concealWhole(arg, conceal) : concealArgument(arg, conceal);
  });
}

/** Free text such as a URL, a shell command or a server's log. */
export function concealInText(text: string, conceal: Conceal): string {
  if (!HAS_SEPARATOR.test(text)) return text;
  const keepLogin = (_: string, start: string, secret: string): string => `${start}${conceal(secret)}@`;
  const withoutLogins = text.replace(URL_LOGIN, keepLogin).replace(URL_TOKEN_LOGIN, keepLogin);
  return concealNamed(
    concealNamed(withoutLogins, QUERY_NAME, QUERY_VALUE, conceal),
    INLINE_NAME,
    INLINE_VALUE,
    conceal,
  );
}

function concealArgument(arg: string, conceal: Conceal): string {
  const [, name, separator, value] = WHOLE_ASSIGNMENT.exec(arg) ?? [];
  if (name === undefined || !value || !isSecretName(name)) return concealInText(arg, conceal);
  return `${name}${separator}${concealWhole(value, conceal)}`;
}

/** A value that stays visible may still hold a secret of its own, as a URL does. */
function concealWhole(value: string, conceal: Conceal): string {
  const shown = conceal(value);
  return shown === value ? concealInText(value, conceal) : shown;
}

function concealNamed(text: string, namePattern: RegExp, valuePattern: RegExp, conceal: Conceal): string {
  let shown = '';
  let position = 0;
  for (const match of text.matchAll(namePattern)) {
    if (match.index < position || !isSecretName(match[1] ?? match[2] ?? '')) continue;
    const start = match.index + match[0].length;
    valuePattern.lastIndex = start;
    const value = valuePattern.exec(text)?.[0];
    if (value === undefined) continue;
    const quote = /^["']/.exec(value)?.[0] ?? '';
    shown += text.slice(position, start) + quote + conceal(quote ? value.slice(1, -1) : value) + quote;
    position = start + value.length;
  }
  return shown + text.slice(position);
}
