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
  const word = isShellSafe(name) ? name : `'${name.replaceAll("'", String.raw`'\''`)}'`;
  return ['mcpctl', command, ...(name.startsWith('-') ? [...flags, '--', word] : [word, ...flags])].join(' ');
}
