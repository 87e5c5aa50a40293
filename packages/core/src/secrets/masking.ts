import { remembered } from '../remembered.ts';
import { mapValues } from '../json.ts';
import type { Entry } from '../servers/entry.ts';
import { hasReference, replaceReferences } from '../servers/variables.ts';
import { looksLikeCode } from './command-words.ts';
import { mapSecrets } from './entry-secrets.ts';
import type { NamedValue } from './named-values.ts';
import { holdsProgram, isCredentialName } from './secret-names.ts';
import { DATA, secretsInText, secretsInValue, secretsInWord, type Reading } from './secret-spans.ts';
import { redact, REDACTED, type Span } from './span.ts';

/**
 * None of these hides code.
 * - `listing`, for `list` and `get`: no secret, no variable's default, and nothing that Claude Code would mask.
 * - `audit`, where the question is what will run: defaults too, unless they may be secret.
 * - `review`, where the user decides: any text may be code, and an argument is masked only for its own shape.
 */
export type Masking = 'listing' | 'audit' | 'review';

const READINGS: Readonly<Record<Masking, Reading>> = {
  listing: DATA,
  audit: DATA,
  review: { as: 'shell', flagIsNotEnough: true },
};

const maskForAudit = /* @__PURE__ */ remembered((entry: Entry) => masked(entry, 'audit'));

export function maskEntry(entry: Entry, masking: Masking): Entry {
  return masking === 'audit' ? maskForAudit(entry) : masked(entry, masking);
}

function masked(entry: Entry, masking: Masking): Entry {
  return mapSecrets(entry, READINGS[masking], (text, secrets, _field, name) => shown(text, secrets, masking, name));
}

/** The value of one environment variable, as `maskEntry` shows it. */
export function maskVariable(name: string, value: string, masking: Masking): string {
  return shown(value, secretsInValue(name, value, READINGS[masking]), masking, name);
}

/** One line of a script in any language, or a shell command. Only plain tokens are masked. */
export function maskCode(line: string): string {
  return redact(line, secretsInText(line, { as: 'script' }));
}

/** A word of the command line that an error quotes. */
export function maskText(text: string): string {
  return redact(text, secretsInWord(text, '', 'data', DATA));
}

/** A sentence of ours that may quote anything. In one, `--client-secret needs` and `"my-token": …` hold no secret. */
export function maskMessage(message: string): string {
  const isCertain = ({ form }: NamedValue): boolean => form !== 'label' && form !== 'flag';
  const quoted = message.replace(/(?<=^|\s)"([^"]+)"/g, (_, words: string) => `"${maskText(words)}"`);
  return redact(quoted, secretsInText(quoted, DATA, isCertain));
}

/** `add` hides a credential header even where it only refers to a variable. */
export function maskAddedHeader(value: string, name: string): string {
  return isCredentialName(name) ? REDACTED : maskVariable(name, value, 'audit');
}

/** What a user may see of a server that their organization provides. */
export function maskProvidedEntry(entry: Entry): Entry {
  if (entry.type === 'stdio') return entry;
  const headers = mapValues(entry.headers, () => '(value set by your organization)');
  return { ...entry, url: `${new URL(entry.url).origin}/…`, headers, headersHelper: undefined };
}

function shown(text: string, secrets: readonly Span[], masking: Masking, name?: string): string {
  if (masking !== 'listing') return redact(text, secrets);
  if (name !== undefined && isMaskedByClaudeCode(name, text) && !holdsProgram(name) && !looksLikeCode(text)) {
    return REDACTED;
  }
  return replaceReferences(redact(text, secrets), (variable, fallback, reference) =>
    fallback !== undefined && looksLikeCode(fallback) ? reference : `\${${variable}}`,
  );
}

function isMaskedByClaudeCode(name: string, value: string): boolean {
  return isCredentialName(name) && !hasReference(value) && !value.includes('${user_config.');
}
