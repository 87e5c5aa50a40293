// Which servers a piece of text finds.
import { maskEntry, maskProvidedEntry } from '../secrets/masking.ts';
import type { Definition } from '../servers/definitions.ts';
import type { Entry } from '../servers/entry.ts';
import { SCOPES } from '../servers/scopes.ts';

type Target = { readonly entry: Entry; readonly scope?: Definition['scope'] };

/** The command line or the URL, as written. */
export function unmaskedTarget(entry: Entry): string {
  return entry.type === 'stdio' ? [entry.command, ...entry.args].join(' ') : entry.url;
}

/** The same, without secrets. */
export function shownTarget({ entry, scope }: Target): string {
  return unmaskedTarget(scope && SCOPES[scope].isConfidential ? maskProvidedEntry(entry) : maskEntry(entry, 'audit'));
}

export function contains(whole: string, text: string): boolean {
  return whole.toLowerCase().includes(text.toLowerCase());
}

/** Only what may be shown is searched, so that no secret can be guessed letter by letter. */
export function targetContains(target: Target, text: string): boolean {
  return contains(unmaskedTarget(target.entry), text) && contains(shownTarget(target), text);
}

export function isMatch({ name, entry, scope }: Definition, text: string): boolean {
  return contains(name, text) || (entry !== undefined && targetContains({ entry, scope }, text));
}
