export {
  firstClaudeOnPath,
  forgetHeldFiles,
  guardPaths,
  hasDropIn,
  noteHeldFileEdit,
  otherManagedSettings,
  readHeldFiles,
  readInstalledScript,
  removeLauncher,
  writeLauncher,
  type InstalledScript,
} from './guard-files.ts';
export { describeProcess } from './other-process.ts';
export { keepPrivateFolder, withPrivateFolder } from './private-folder.ts';
export { environmentFor, findRealClaude, isClaudeBinary } from './real-claude.ts';
export { touchSettings } from './touch-settings.ts';
