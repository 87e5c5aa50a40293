export { FILE_RULES, sizeLimit } from './file-kinds.ts';
export { describeProblem, readFile, required } from './read-file.ts';
export { isFolder, isWithin, pathExists } from './paths.ts';
