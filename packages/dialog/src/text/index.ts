// For tables that are printed without a prompt, and so must not load ink.
export { padded, widthOf } from './width.ts';
export { shorten } from './wrap.ts';
