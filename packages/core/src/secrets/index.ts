export {
  literalSecretFields,
  maskAddedHeader,
  maskEntry,
  maskProvidedEntry,
  maskText,
  type Masking,
} from './masking.ts';
export { scrub, withSecrets } from './scrub.ts';
