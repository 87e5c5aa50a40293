import type { Redactions } from '../connection/launch-types.ts';
import { blankControls, stripTerminalSequences } from '../text/printable.ts';
import { DATA, secretsInText } from './secret-spans.ts';
import { redact, REDACTED } from './span.ts';

/** Shorter values are replaced only as whole words, or `1` would be cut out of every number. */
const SHORTEST_SUBSTRING = 4;

/**
 * Makes text from a server or the system fit to print on one line: known values are replaced, whatever else looks like
 * a secret is masked, and control characters go. Shorten the text afterwards, as half a secret is not recognised.
 */
export function scrub(text: string, redactions: Redactions): string {
  const known = replaceKnown(stripTerminalSequences(text), redactions);
  const masked = redact(known, secretsInText(known, DATA));
  return blankControls(masked).replace(/ {2,}/g, ' ').trim();
}

/** Adds secrets that were learned late, such as tokens or a helper's headers. */
export function withSecrets(redactions: Redactions, secrets: Iterable<string | undefined>): Redactions {
  const all = new Map(redactions);
  for (const secret of secrets) {
    if (!secret) continue;
    // A server may quote the token of `Bearer TOKEN` alone, or one line of a key.
    const parts = secret.split(/[\s;]+/).filter((part) => part.length >= 8);
    for (const text of [secret, ...parts]) if (!all.has(text)) all.set(text, REDACTED);
  }
  return all;
}

/** Replaces the known values, in any of their spellings, and touches nothing else. */
export function replaceKnown(text: string, redactions: Redactions): string {
  const replacements = new Map<string, string>();
  for (const [value, replacement] of redactions) {
    for (const spelling of spellingsOf(value)) {
      if (spelling.trim() && text.includes(spelling)) replacements.set(spelling, replacement);
    }
  }
  // Longest first, since one secret may hold another. Pieces at odd positions are replacements, and final.
  let pieces = [text];
  for (const [value, replacement] of [...replacements].sort(([a], [b]) => b.length - a.length)) {
    const separator = value.length < SHORTEST_SUBSTRING ? wholeWord(value) : value;
    pieces = pieces.flatMap((piece, index) =>
      index % 2 ? [piece] : piece.split(separator).flatMap((part, at) => (at ? [replacement, part] : [part])),
    );
  }
  return pieces.join('');
}

function spellingsOf(value: string): string[] {
  const formEncoded = new URLSearchParams({ value }).toString().slice('value='.length);
  const jsonEscaped = JSON.stringify(value).slice(1, -1);
  return [value, stripTerminalSequences(value), jsonEscaped, formEncoded, formEncoded.replaceAll('+', '%20')];
}

function wholeWord(value: string): RegExp {
  return new RegExp(String.raw`(?<![\w.])${value.replace(/\W/g, '\\$&')}(?!\w|\.\w)`);
}
