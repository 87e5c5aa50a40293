export { conditionsOf, type Conditions } from './conditions.ts';
export { projectKey, projectKeySpellings } from './project-key.ts';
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
