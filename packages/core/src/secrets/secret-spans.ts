// Decides which parts of a text are secrets. Every pattern in this folder takes linear time: a repository chooses the input.
import { isCode, looksLikeCode, programsIn, rolesOf, variablesRunBy, type Role } from './command-words.ts';
import { isHarmless, SCHEME } from './harmless-values.ts';
import { namedValues, type NamedValue } from './named-values.ts';
import { holdsSecret, takesSecret } from './secret-names.ts';
import { isGenerated, shapedSecrets } from './secret-shapes.ts';
import { spansOf, type Span } from './span.ts';

export interface Reading {
  /** In code of either kind only a plain token can be a secret. In a script, an ordinary word may be a variable. */
  readonly as: 'data' | 'shell' | 'script';
  /** Whether the word after a flag such as `--token` is a secret only if it also looks like one. */
  readonly flagIsNotEnough?: boolean;
}

export const DATA: Reading = { as: 'data' };

/** Quick to fail for a plain word or a plain URL. */
const MAY_HOLD_SECRET = /[=\s]|:(?!\/\/[\w.:-]*(?:\/[\w.-]{0,19}){0,16}$)(?!\d{1,5}(?:\/|$))|[\w-]{16}/;
// No space, quote or shell operator, and no URL.
const PLAIN_TOKEN = /^(?!.*:\/\/)[\w\u00c0-\u052f.,:~+/=@%^*?!#-]+$/;
const WHOLE_ASSIGNMENT = /^([\w.-]{1,128})(?:=(?!=)|:(?!\/\/)[ \t]*)/;
const ORDINARY_WORD = /^[A-Za-z_]+(?:\.\w+)+$|^(?:[A-Z]?[a-z_-]+)(?:[A-Z][a-z]+)*$|^[A-Z_]+$/;
const DEFAULT = /\$\{\w{1,128}:-([^{}]{1,4096})\}/dg;
/** Ours, a plugin's, or another client's. */
const ANY_REFERENCE = /\$\{[A-Za-z_][^{}]{0,4096}\}/;

/** Free text such as a URL, a shell command or a server's log. */
export function secretsInText(text: string, reading: Reading, counts?: (named: NamedValue) => boolean): Span[] {
  if (!MAY_HOLD_SECRET.test(text)) return [];
  const mayBeCode = reading.as !== 'data';
  const run = new Set(mayBeCode ? variablesRunBy(text) : []);
  const named = namedValues(text, mayBeCode).filter(
    (each) => (counts?.(each) ?? true) && !run.has(each.name) && !mayBeName(each, text, reading),
  );
  const spans = [
    ...shapedSecrets(text).flatMap((span) => secretsInPlace(span, 'password', reading)),
    ...[...named, ...secretDefaults(text, run)].flatMap((each) => secretsInPlace(each, each.name, reading)),
  ];
  if (!mayBeCode || spans.length === 0) return spans;
  const operands = new Set(programsIn(text).flatMap(({ start, isOperand }) => (isOperand ? [start] : [])));
  return spans.filter(({ start, value }) => !operands.has(start) || isNoPackage(value));
}

/** A value of an `env` or `headers` object, or the part of an argument that follows its name. */
export function secretsInValue(name: string, text: string, reading: Reading, start: number = 0): Span[] {
  if (!holdsSecret(name) && !MAY_HOLD_SECRET.test(text)) return [];
  const value = text.slice(start);
  const actual: Reading = reading.as === 'data' && looksLikeCode(value) ? { ...reading, as: 'shell' } : reading;
  const whole = holdsSecret(name) ? secretsInPlace({ start, value }, name, actual) : [];
  return whole[0]?.value === value ? whole : [...whole, ...secretsInText(text, actual)];
}

/** The secrets in each word of a command. */
export function secretsInCommand(words: readonly string[], reading: Reading): Span[][] {
  // Most commands have nothing to look at, and a list may have thousands.
  if (!words.some((word) => MAY_HOLD_SECRET.test(word) || takesSecret(word))) return words.map(() => []);
  const roles = rolesOf(words);
  return words.map((word, index) => secretsInWord(word, words[index - 1] ?? '', roles[index] ?? 'data', reading));
}

export function secretsInWord(word: string, previous: string, role: Role, reading: Reading): Span[] {
  const followsFlag = takesSecret(previous) && !word.startsWith('--');
  if (role === 'program') {
    if (followsFlag && isNoPackage(word)) return [{ start: 0, value: word }];
    // It may still be a URL with a login.
    return word.includes('://') ? secretsInText(word, reading) : [];
  }
  // One word with no operator runs nothing, even in a shell, and a password in it may hold a `$`.
  const isInert = role === 'shell' && !/[\s;&|<>()`]/.test(word);
  const actual = isCode(role) && !isInert ? { ...reading, as: role } : reading;
  const mustLookSecret = role === 'maybe-program' || reading.flagIsNotEnough;
  if (followsFlag && (!mustLookSecret || isGenerated(word))) return secretsInValue(previous, word, actual);
  const [start, name] = (role !== 'script' && WHOLE_ASSIGNMENT.exec(word)) || [];
  return name === undefined ? secretsInText(word, actual) : secretsInValue(name, word, actual, start?.length);
}

/** What is secret of a value that stands where a secret would. */
function secretsInPlace({ start, value }: Span, name: string, reading: Reading): Span[] {
  if (ANY_REFERENCE.test(value)) {
    return spansOf(value, DEFAULT, undefined, start).flatMap((span) => secretsInPlace(span, name, reading));
  }
  if (isHarmless(value, name)) return [];
  if (reading.as === 'data') return [{ start, value }];
  const token = value.replace(SCHEME, '');
  return PLAIN_TOKEN.test(token) ? [{ start: start + value.length - token.length, value: token }] : [];
}

/** Each `${API_KEY:-default}`. */
function secretDefaults(text: string, run: ReadonlySet<string>): (Span & { name: string })[] {
  if (!text.includes(':-')) return [];
  return spansOf(text, DEFAULT).flatMap((span) => {
    const name = text.slice(text.lastIndexOf('{', span.start) + 1, span.start - ':-'.length);
    return holdsSecret(name) && !run.has(name) ? [{ ...span, name }] : [];
  });
}

/** Whether a value may be the name of a program, a function or a variable. */
function mayBeName({ start, value, name, form, isQuoted }: NamedValue, text: string, reading: Reading): boolean {
  if (form === 'flag' && reading.flagIsNotEnough) return !isGenerated(value);
  if (reading.as === 'data' || isQuoted || form === 'query') return false;
  if (/[([]/.test(text.charAt(start + value.length))) return true;
  const isShellAssignment = form === 'assignment' && /^-|^[A-Z\d_]+$/.test(name) && !value.includes('.');
  return reading.as === 'script' && !isShellAssignment && ORDINARY_WORD.test(value) && !isGenerated(value);
}

/** npm takes no new name with a capital letter. */
function isNoPackage(word: string): boolean {
  return isGenerated(word) && /[A-Z]/.test(word);
}
