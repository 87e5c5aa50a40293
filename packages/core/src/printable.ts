const NOT_PLAIN_ASCII = /[^ -~]/;
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;
// oxlint-disable-next-line no-control-regex
const TERMINAL_SEQUENCE = /(?:\u001b\[|\u009b)[0-?]*[ -/]*[@-~]|\u001b\][^\u0007\u001b]*(?:\u0007|\u001b\\)/g;

/** Turns each control or invisible character into a space. */
export function blankControls(text: string): string {
  return NOT_PLAIN_ASCII.test(text) ? text.replace(INVISIBLE, ' ') : text;
}

/** Spells each control or invisible character out as `\u001b`. Valid JSON on one line stays valid. */
export function escapeControls(text: string): string {
  return NOT_PLAIN_ASCII.test(text) ? text.replace(INVISIBLE, unicodeEscape) : text;
}

/** Drops colours, cursor movements and the like, whole. */
export function stripTerminalSequences(text: string): string {
  return text.replace(TERMINAL_SEQUENCE, '');
}

function unicodeEscape(character: string): string {
  return character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
