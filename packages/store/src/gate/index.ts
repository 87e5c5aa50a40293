export { withPrivateFolder } from './private-folder.ts';
