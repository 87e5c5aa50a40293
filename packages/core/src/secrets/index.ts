export { isCode, rolesOf } from './command-words.ts';
export { literalSecretFields } from './entry-secrets.ts';
export {
  maskAddedHeader,
  maskCode,
  maskEntry,
  maskMessage,
  maskProvidedEntry,
  maskText,
  maskVariable,
  type Masking,
} from './masking.ts';
export { replaceKnown, scrub, withSecrets } from './scrub.ts';
export { REDACTED } from './span.ts';
