import { shellWord, stripTerminalSequences } from '@mcpctl/core';

const LONGEST_NAME = 80;

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

/** The first few of some names, and how many more there are. */
export function someOf(names: readonly string[], most: number): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

/** Whether a name can be pasted into a shell as it is. */
export function isShellSafe(name: string): boolean {
  return /^\w[\w.@-]*$/.test(name);
}

/** A command to paste, whatever name a repository chose for its server. */
export function commandFor(command: string, name: string, ...flags: string[]): string {
  const word = shellWord(name);
  return ['mcpctl', command, ...(name.startsWith('-') ? [...flags, '--', word] : [word, ...flags])].join(' ');
}

/** Names as reset lists them: all of them, but none longer than 80 characters. */
export function shortNames(names: readonly string[]): string {
  const shorten = (name: string): string => (name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name);
  return names.map((name) => shorten(stripTerminalSequences(name))).join(', ');
}
