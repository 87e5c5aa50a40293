/** Anything but printable ASCII and the symbols of our own messages. The bundler escapes them in a string, and not in a literal. */
const UNUSUAL = new RegExp('[^ -~…—·⏸✔✘⊘→•]');
// oxlint-disable-next-line no-control-regex
const TERMINAL_SEQUENCE = /(?:\u001b\[|\u009b)[0-?]*[ -/]*[@-~]|\u001b\][^\u0007\u001b]*(?:\u0007|\u001b\\)/g;

const CONTROLS = String.raw`\p{Cc}\p{Cf}\p{Zl}\p{Zp}`;
const BLANK_LOOKING = String.raw`\p{Zs}\p{Cs}\p{Default_Ignorable_Code_Point}`;

/** Turns each control or format character into a space. */
export function blankControls(text: string): string {
  return replaceEach(text, CONTROLS, () => ' ');
}

/** Spells each control or format character out as `\u001b`. Valid JSON on one line stays valid. */
export function escapeControls(text: string): string {
  return replaceEach(text, CONTROLS, unicodeEscape);
}

/** For text that is to be judged: also spells out whatever else looks like a space, or like nothing. */
export function escapeInvisible(text: string): string {
  return replaceEach(text, CONTROLS + BLANK_LOOKING, unicodeEscape);
}

/** Drops colours, cursor movements and the like, whole. */
export function stripTerminalSequences(text: string): string {
  return text.replace(TERMINAL_SEQUENCE, '');
}

/** The pattern is built on demand, as Unicode classes in a literal would cost every run half a millisecond. */
function replaceEach(text: string, classes: string, replace: (character: string) => string): string {
  return UNUSUAL.test(text) ? text.replace(new RegExp(`(?! )[${classes}]`, 'gu'), replace) : text;
}

function unicodeEscape(character: string): string {
  return character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
