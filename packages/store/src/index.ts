export { readDesktopConfig } from './claude-desktop.ts';
export {
  clearNeedsAuth,
  clientSecretEdit,
  clientSecretIn,
  forgetCredentialsEdit,
  readCredentials,
  tokenStorage,
} from './credentials.ts';
export { FILE_RULES, sizeLimit } from './file-kinds.ts';
export { keepLocalSettingsOutOfGit } from './git-excludes.ts';
export { localSettingsStatus } from './git.ts';
export { lineOf } from './jsonc/lines.ts';
export { parseFile } from './jsonc/parse.ts';
export { managedFolderOn, type Machine } from './machine.ts';
export { withPrivateFolder } from './private-folder.ts';
export { commandExists, findProgram } from './programs.ts';
export { describeProblem, readFile, required } from './read-file.ts';
export { readSnapshot, type SnapshotOptions } from './snapshot.ts';
export { transact } from './transact.ts';
