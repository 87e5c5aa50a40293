export { keepLocalSettingsOutOfGit } from './git-excludes.ts';
export { localSettingsStatus } from './git.ts';
