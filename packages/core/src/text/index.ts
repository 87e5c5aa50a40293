export { blankControls, escapeControls, escapeInvisible, stripTerminalSequences } from './printable.ts';
export { sha256Hex } from './sha256.ts';
export { shellWord } from './shell-word.ts';
export { withSlashes } from './with-slashes.ts';
