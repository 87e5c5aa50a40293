export { configFolders } from './config-folders.ts';
export { fileDiffs } from './file-diffs.ts';
export { keepLocalSettingsOutOfGit } from './git-excludes.ts';
export { localSettingsStatus } from './git.ts';
