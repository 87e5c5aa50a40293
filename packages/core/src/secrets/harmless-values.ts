// Values that are no secret, even where a secret would stand.
import { isRandom } from './secret-shapes.ts';

/** What stands before the token in an `Authorization` header. */
export const SCHEME = /^(?:Bearer|Basic|Token) /i;
const HARMLESS = [
  /^(?:|true|false|yes|no|on|off|none|null|auto|default|required|optional|oauth2?|basic|bearer|latest|value),?$/i,
  // A version, a package and a digest.
  /^[=v^~]?\d{1,4}(?:\.\d{1,4}){1,3}(?:-[a-z][a-z\d.]{0,15})?$/,
  /^@[a-z][\w.-]*\/[a-z][\w.-]*(?:@[\w.^~-]+)?$|^[a-z][a-z.-]*@(?:latest|\d+\.[\d.]+)$/,
  /^sha\d{1,3}[:-][\w+/=]+$/,
  // What stands for a secret: `<key>`, `{{key}}`, `$KEY`, `%KEY%`, `sk-...`, `xxxx`, or an address in a password manager.
  /^(?:<[^<>]*>|\{\{[^{}]*\}\}|\$[A-Z_][A-Z_\d]*|%\w+%|\[REDACTED\]|op:\/\/.*)$/,
  /^(?:[a-z]{2,10}[-_]){0,3}(?:x{3,}|\*{3,}|\.{3}|\u2026)$/i,
];
const PATH =
  /^(?:\.{0,2}\/|~\/|\.{1,2}\\|[a-z]:[\\/])[\w .@/\\-]*$|^[\w./-]+\.(?:json|pem|txt|ya?ml|[cm]?[jt]s|py|sh)$/i;
const INSTRUCTION = /(?:^|[-_ ])(?:your|here|placeholder|replace|insert|todo)(?:$|[-_ ])/i;
const SAMPLE =
  /^(?:change[-_]?(?:me|it)|(?:my[-_]?)?(?:pass(?:word)?|secret|token|(?:api[-_]?)?key))$|^(?:example|sample|dummy|fake|test)(?:[-_][a-z]+)*$/i;

export function isHarmless(value: string, name: string): boolean {
  const bare = value.replace(SCHEME, '');
  // A password may be a short number. Anything else that is one is a count or a port.
  if (/^\d{1,7}$/.test(bare)) return !/pass|pwd/i.test(name);
  if (PATH.test(bare)) return !isRandom(bare.replaceAll('/', ''));
  return HARMLESS.some((pattern) => pattern.test(bare)) || (!/\d/.test(bare) && INSTRUCTION.test(bare));
}

/** Such as `changeme`. It may be in use, so it is masked, but it is no cause for alarm. */
export function isSample(value: string): boolean {
  return /^\d{1,7}$/.test(value) || SAMPLE.test(value.replace(SCHEME, ''));
}
