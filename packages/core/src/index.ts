export { looseName } from './approval/approval.ts';
export { approvedOnTrust, asTrusted, awaitingReview, needsTrust, unpinned } from './approval/awaiting.ts';
export { applyChanges, applyEdits, type Change, type FileEdit } from './edits/changes.ts';
export { choiceEdits, resetEdits, switchEdit, trustEdit, withdrawalEdits, type Choices } from './edits/choices.ts';
export { decideAsClaudeCode, gatedNames } from './approval/claude-view.ts';
export { conditionsOf, type Conditions } from './snapshot/conditions.ts';
export { decide, switchPlace, type Decision, type InvalidDefinition, type Server, type ServerState } from './decide.ts';
export { entryLikeNames, serverLists, type Definition, type Scope, type WritableScope } from './servers/definitions.ts';
export { parseEntry, targetOf, type Entry } from './servers/entry.ts';
export { errorCode, errorMessage, isUserError, UserError } from './errors.ts';
export { deciding, type Claim, type Fact, type Reason } from './approval/fact.ts';
export { fieldsOf } from './servers/fields.ts';
export { arrayAt, isObject, isString, mapValues, objectAt, stringAt, valueAt, type JsonObject } from './json.ts';
export type {
  Environment,
  HeadersHelper,
  Health,
  Launch,
  Redactions,
  RemoteLaunch,
  StdioLaunch,
} from './connection/launch-types.ts';
export { isHelperWithheld, launchOf } from './servers/launch.ts';
export {
  literalSecretFields,
  maskAddedHeader,
  maskEntry,
  maskProvidedEntry,
  maskText,
  type Masking,
} from './secrets/masking.ts';
export { newNameProblem } from './servers/names.ts';
export { differenceFromPin, pinChanges, pinsProblem } from './approval/pins.ts';
export { enabledPluginIds } from './servers/plugins.ts';
export { blankControls, escapeControls, escapeInvisible, stripTerminalSequences } from './text/printable.ts';
export { projectKey, projectKeySpellings } from './snapshot/project-key.ts';
export type { Answer, Field, FieldChange, Review, ReviewCard, ReviewOutcome } from './approval/review-types.ts';
export { scrub, withSecrets } from './secrets/scrub.ts';
export { sha256Hex } from './text/sha256.ts';
export { isSkippedByClaudeCode, mistypedKey, uncheckedKeys } from './snapshot/settings-types.ts';
export { ALL, ENABLED, keyOf, localPlaces, namesIn, REJECTED, settingsFilesOf, valueOf } from './snapshot/settings.ts';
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
} from './snapshot/snapshot.ts';
export type { SignIn, TokenStorage } from './connection/token-storage.ts';
export { trustOf } from './approval/trust.ts';
export { textsOf, unsetVariables } from './servers/variables.ts';
