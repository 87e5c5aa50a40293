export { lineOf } from './lines.ts';
export { parseFile } from './parse.ts';
