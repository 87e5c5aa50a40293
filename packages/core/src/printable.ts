/** Anything but printable ASCII and the symbols of our own messages. */
const UNUSUAL = /[^ -~…—·⏸✔✘⊘→•]/;
// oxlint-disable-next-line no-control-regex
const TERMINAL_SEQUENCE = /(?:\u001b\[|\u009b)[0-?]*[ -/]*[@-~]|\u001b\][^\u0007\u001b]*(?:\u0007|\u001b\\)/g;

/** Turns each control or invisible character into a space. */
export function blankControls(text: string): string {
  return UNUSUAL.test(text) ? text.replace(invisible(), ' ') : text;
}

/** Spells each control or invisible character out as `\u001b`. Valid JSON on one line stays valid. */
export function escapeControls(text: string): string {
  return UNUSUAL.test(text) ? text.replace(invisible(), unicodeEscape) : text;
}

/** Drops colours, cursor movements and the like, whole. */
export function stripTerminalSequences(text: string): string {
  return text.replace(TERMINAL_SEQUENCE, '');
}

/** Built on demand, as Unicode classes in a literal would cost every run half a millisecond. */
function invisible(): RegExp {
  return new RegExp(String.raw`[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]`, 'gu');
}

function unicodeEscape(character: string): string {
  return character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
