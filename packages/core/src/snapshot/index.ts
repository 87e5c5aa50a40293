export { conditionsOf, type Conditions } from './conditions.ts';
export { projectFolders, projectKey, projectKeySpellings } from './project-key.ts';
export { isSkippedByClaudeCode, mistypedKey } from './settings-types.ts';
export {
  ALL,
  DENIED,
  ENABLED,
  keyOf,
  localPlaces,
  namesIn,
  REJECTED,
  settingsFilesOf,
  valueOf,
  type Layer,
} from './settings.ts';
export {
  OPTIONAL_SOURCES,
  type AgentServer,
  type Config,
  type ConfigFile,
  type NamedFile,
  type FileKind,
  type FileProblem,
  type Folders,
  type OptionalSource,
  type Place,
  type Plugin,
  type SettingsFiles,
  type Snapshot,
} from './snapshot.ts';
export { layersOf } from './layers.ts';
