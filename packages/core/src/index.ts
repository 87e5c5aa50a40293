export { parseEntry, type Entry, type OAuthSettings } from './entry.ts';
export { errorCode, errorMessage, isUserError, UserError } from './errors.ts';
export { isObject, isString, objectAt, stringAt, valueAt, type JsonObject, type KeyPath } from './json.ts';
export type {
  Environment,
  HeadersHelper,
  Health,
  Launch,
  Redactions,
  RemoteLaunch,
  StdioLaunch,
} from './launch-types.ts';
export { blankControls, escapeControls } from './printable.ts';
export type { Answer, Field, FieldChange, Review, ReviewCard, ReviewOutcome } from './review-types.ts';
export { scrub, withSecrets } from './scrub.ts';
export type { SignIn, TokenStorage } from './token-storage.ts';
