// Secrets that are known by their own form, under any name.
import { spansOf, type Span } from './span.ts';

const ISSUED = [
  String.raw`(?:gh[pousr]_|github_pat_|gl(?:pat|dt|rt|sa)[-_]|xox[abeprs]-|xapp-|[sr]k_(?:live|test)_|whsec_|sk-|npm_|pypi-|hf_|ntn_|secret_|lin_api_|sbp_|sb_secret_|sntry[su]_|figd_|tvly-|pplx-|xai-|gsk_|r8_|do[opr]_v1_|shp(?:at|ss)_|dckr_pat_|hvs\.|GOCSPX-|ya29\.|ATATT|AIza)[\w-]{16,}={0,2}`,
  String.raw`A[KS]IA[A-Z\d]{16}\b`,
  String.raw`SG\.[\w-]{16,64}\.[\w-]{16,}`,
  String.raw`eyJ[\w-]{8,2048}\.eyJ[\w-]{8,}\.[\w-]*`,
].join('|');
/** Not within a path or a package's name. */
const ISSUED_TOKEN = new RegExp(String.raw`(?<![\w./\\@-])(${ISSUED})`, 'dg');
const WHOLE_ISSUED_TOKEN = new RegExp(`^(?:${ISSUED})$`);
const AFTER_SCHEME = /\b(?:[Bb]earer|Basic) ([\w.~+/-]+=*)(?![\w.~+/=-]|(?<==)"\w)/dg;
const PRIVATE_KEY = /PRIVATE KEY-----((?:[\w+/=\s\\]|-(?!-))+)/dg;

// `https://host:443/@other` has no login, and masking one would disguise the real host.
const URL_PASSWORD =
  /:\/\/[^\s/:?#\\[]{0,256}:(?!\d*[/?#\\])([^\s@"]{1,512}(?:@[^\s@"',/?#\\]{0,256}){0,8})@(?!sha\d+:)/dg;
const URL_TOKEN_LOGIN = /:\/\/([\w-]{20,512})(?::(?:x-oauth-basic)?)?@/dg;
const BARE_LOGIN = /(?<![^\s"'=])[\w.-]{1,64}:(?!\/\/)([^\s"']{1,256})@(?:tcp\(|unix\(|[\w.-]{1,128}:\d{2,5}\b)/dg;
const CURL_LOGIN = /\s(?:-[a-zA-Z]{0,4}u|--(?:proxy-)?user)[ =]?["']?[^\s:"']{0,128}:([^\s"';|&)]+)/dg;
const URL_PATH = /:\/\/[^\s/"']{1,512}(\/[^\s?#"']{20,})/dg;
const LONG_SEGMENT = /\/([\w=%-]{20,})(?=$|[/,;)])/dg;
const LONG_QUERY_VALUE = /[?&#][\w.-]{1,128}(?<![Ii][Dd]|ref|sha|hash|digest)=([\w.~+/=%-]{16,})/dg;

const HEXADECIMAL = /^(?:[\da-f]+|[\dA-F]+)$/;
const ID_OR_DIGEST = /^[0-7][\dA-HJKMNP-TV-Z]{25}$|^sha\d{1,3}[-%]/;
const SHORTEST_RANDOM = 16;

export function shapedSecrets(text: string): Span[] {
  const found = (clue: string, pattern: RegExp, fits?: (value: string) => boolean): Span[] =>
    text.includes(clue) ? spansOf(text, pattern, fits) : [];
  const within = (outer: Span[], pattern: RegExp, fits?: (value: string) => boolean): Span[] =>
    outer.flatMap(({ start, value }) => spansOf(value, pattern, fits, start));
  const isCredential = (value: string): boolean => text === `Bearer ${value}` || !/^[A-Za-z][a-z-]*\.?$/.test(value);
  return [
    ...found('@', URL_PASSWORD),
    ...found('@', URL_TOKEN_LOGIN),
    ...found('@', BARE_LOGIN),
    ...found('curl', CURL_LOGIN),
    ...found(' ', AFTER_SCHEME, isCredential),
    ...found('=', LONG_QUERY_VALUE, isRandom),
    ...within(found('://', URL_PATH), LONG_SEGMENT, (value) => isRandom(value) || isIssuedToken(value)),
    ...within(found('PRIVATE KEY', PRIVATE_KEY), /(?:\\n)?([\w+/=]{4,})/dg),
    ...spansOf(text, ISSUED_TOKEN, isIssuedToken),
  ];
}

/** Whether a word was plainly made by a machine, so that it is no name of a program or a package. */
export function isGenerated(word: string): boolean {
  return isIssuedToken(word) || isRandom(word) || /^[\da-f-]{20,}$/i.test(word);
}

/** Random text changes between capitals, small letters and digits far more often than names do. */
export function isRandom(word: string): boolean {
  if (word.length < SHORTEST_RANDOM || ID_OR_DIGEST.test(word)) return false;
  const parts = word.split(/%[\dA-F]{2}|[^A-Za-z\d]/).filter((part) => part !== '' && !HEXADECIMAL.test(part));
  const runs = parts.join(' ').match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  const changes = (runs.length - parts.length) / word.length;
  return changes >= (runs.filter((run) => /\d/.test(run)).length > 1 ? 0.22 : 0.33);
}

/** `sk-learn-model-server` and `npm_config_registry` only begin like one. */
function isIssuedToken(word: string): boolean {
  return (
    WHOLE_ISSUED_TOKEN.test(word) && /[A-Za-z\d]{12}/.test(word) && /\d|[a-z][A-Z]|^A[KS]IA/.test(word.slice(0, 256))
  );
}
