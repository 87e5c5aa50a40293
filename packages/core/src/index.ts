export { looseName } from './approval.ts';
export { approvedOnTrust, asTrusted, awaitingReview, needsTrust, unpinned } from './awaiting.ts';
export { applyChanges, applyEdits, type Change, type FileEdit } from './changes.ts';
export { choiceEdits, resetEdits, switchEdit, trustEdit, withdrawalEdits, type Choices } from './choices.ts';
export { decideAsClaudeCode, gatedNames } from './claude-view.ts';
export { conditionsOf, type Conditions } from './conditions.ts';
export { decide, switchPlace, type Decision, type InvalidDefinition, type Server, type ServerState } from './decide.ts';
export { entryLikeNames, serverLists, type Definition, type Scope, type WritableScope } from './definitions.ts';
export { parseEntry, targetOf, type Entry } from './entry.ts';
export { errorCode, errorMessage, isUserError, UserError } from './errors.ts';
export { deciding, type Claim, type Fact, type Reason } from './fact.ts';
export { fieldsOf } from './fields.ts';
export { arrayAt, isObject, isString, mapValues, objectAt, stringAt, valueAt, type JsonObject } from './json.ts';
export type {
  Environment,
  HeadersHelper,
  Health,
  Launch,
  Redactions,
  RemoteLaunch,
  StdioLaunch,
} from './launch-types.ts';
export { isHelperWithheld, launchOf } from './launch.ts';
export {
  literalSecretFields,
  maskAddedHeader,
  maskEntry,
  maskProvidedEntry,
  maskText,
  type Masking,
} from './masking.ts';
export { newNameProblem } from './names.ts';
export { differenceFromPin, pinChanges, pinsProblem } from './pins.ts';
export { enabledPluginIds } from './plugins.ts';
export { blankControls, escapeControls, escapeInvisible, stripTerminalSequences } from './printable.ts';
export { projectKey, projectKeySpellings } from './project-key.ts';
export type { Answer, Field, FieldChange, Review, ReviewCard, ReviewOutcome } from './review-types.ts';
export { scrub, withSecrets } from './scrub.ts';
export { sha256Hex } from './sha256.ts';
export { isSkippedByClaudeCode, mistypedKey, uncheckedKeys } from './settings-types.ts';
export { ALL, ENABLED, keyOf, localPlaces, namesIn, REJECTED, settingsFilesOf, valueOf } from './settings.ts';
export {
  OPTIONAL_SOURCES,
  type ConfigFile,
  type FileKind,
  type FileProblem,
  type Folders,
  type OptionalSource,
  type Place,
  type Plugin,
  type SettingsFiles,
  type Snapshot,
} from './snapshot.ts';
export type { SignIn, TokenStorage } from './token-storage.ts';
export { trustOf } from './trust.ts';
export { textsOf, unsetVariables } from './variables.ts';
