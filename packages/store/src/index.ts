export { readDesktopConfig } from './snapshot/claude-desktop.ts';
export {
  clearNeedsAuth,
  clientSecretEdit,
  clientSecretIn,
  forgetCredentialsEdit,
  readCredentials,
  tokenStorage,
} from './tokens/credentials.ts';
export { FILE_RULES, sizeLimit } from './files/file-kinds.ts';
export { keepLocalSettingsOutOfGit } from './git/git-excludes.ts';
export { localSettingsStatus } from './git/git.ts';
export { lineOf } from './jsonc/lines.ts';
export { parseFile } from './jsonc/parse.ts';
export { managedFolderOn, type Machine } from './machine.ts';
export { withPrivateFolder } from './gate/private-folder.ts';
export { commandExists, findProgram } from './programs.ts';
export { describeProblem, readFile, required } from './files/read-file.ts';
export { readSnapshot, type SnapshotOptions } from './snapshot/snapshot.ts';
export { transact } from './write/transact.ts';
