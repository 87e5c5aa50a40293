import type { Entry } from '../servers/entry.ts';
import { mapValues } from '../json.ts';
import { isCredentialName, isSecretName } from './secret-names.ts';
import { concealArguments, concealInText, concealValue, REDACTED, type Conceal } from './secret-spans.ts';
import { hasReference, replaceReferences } from '../servers/variables.ts';

/**
 * - `listing`, for `list` and `get`: no secret, and no variable's default.
 * - `audit`, where the question is what will run: defaults too, unless they may be secret.
 * - `review`, where the user decides: nothing that could be code is hidden, so only a plain token is masked.
 */
export type Masking = 'listing' | 'audit' | 'review';

interface Mask {
  readonly prepare: (text: string) => string;
  readonly conceal: Conceal;
}

// No space, quote or shell operator, and neither a relative path nor a URL.
const PLAIN_TOKEN = /^((?:Bearer|Basic|Token) )?(?!\.{1,2}\/|~\/|.*:\/\/)[\w\u00c0-\u052f.,:~+/=@%^*?!#-]+$/i;

const dropDefaults = (text: string): string => replaceReferences(text, (name) => `\${${name}}`);
const concealLiteral: Conceal = (secret) => (hasReference(secret) || isPluginOption(secret) ? secret : REDACTED);

const MASKS: Readonly<Record<Masking, Mask>> = {
  listing: { prepare: dropDefaults, conceal: concealLiteral },
  audit: {
    prepare: (text) =>
      replaceReferences(text, (name, fallback, reference) =>
        isSecretName(name) ? maskDefault(name, fallback) : reference,
      ),
    conceal: (secret) => concealLiteral(replaceReferences(secret, maskDefault)),
  },
  review: { prepare: String, conceal: (secret) => secret.replace(PLAIN_TOKEN, `$1${REDACTED}`) },
};

export function maskEntry(entry: Entry, masking: Masking): Entry {
  const { prepare, conceal } = MASKS[masking];
  const inText = (text: string): string => concealInText(prepare(text), conceal);
  const byName = (value: string, name: string): string => concealValue(name, prepare(value), conceal);
  if (entry.type === 'stdio') {
    const args = concealArguments(entry.args.map(prepare), conceal);
    return {
      type: 'stdio',
      command: inText(entry.command),
      args,
      env: mapValues(entry.env, byName),
      timeout: entry.timeout,
    };
  }
  const { url, headers, headersHelper, oauth } = entry;
  return {
    ...entry,
    url: inText(url),
    headers: mapValues(headers, byName),
    headersHelper: headersHelper && inText(headersHelper),
    oauth: oauth && {
      ...oauth,
      authServerMetadataUrl: oauth.authServerMetadataUrl && inText(oauth.authServerMetadataUrl),
    },
  };
}

/** Free text, such as a word of the command line that an error quotes. */
export function maskText(text: string): string {
  return concealArguments([text], MASKS.audit.conceal).join('');
}

/** `add` hides a credential header even where it only refers to a variable. */
export function maskAddedHeader(value: string, name: string): string {
  return isCredentialName(name) ? REDACTED : concealValue(name, MASKS.audit.prepare(value), MASKS.audit.conceal);
}

/** What a user may see of a server that their organization provides. */
export function maskProvidedEntry(entry: Entry): Entry {
  if (entry.type === 'stdio') return entry;
  const headers = mapValues(entry.headers, () => '(value set by your organization)');
  return { ...entry, url: `${new URL(entry.url).origin}/…`, headers, headersHelper: undefined };
}

/** The fields, such as `env.API_KEY`, that hold a secret itself in place of a reference to one. */
export function literalSecretFields(entry: Entry): string[] {
  const marker = '\0';
  const mark: Conceal = (secret) => (secret === '' || secret.includes('$') ? secret : marker);
  const named = (prefix: string, record: Readonly<Record<string, string>>): [string, string][] =>
    Object.entries(record).map(([name, value]) => [`${prefix}.${name}`, concealValue(name, value, mark)]);
  const fields: [string, string][] =
    entry.type === 'stdio'
      ? [['args', concealArguments(entry.args, mark).join('')], ...named('env', entry.env)]
      : [['url', concealInText(entry.url, mark)], ...named('headers', entry.headers)];
  return fields.filter(([, text]) => text.includes(marker)).map(([field]) => field);
}

function maskDefault(name: string, fallback: string | undefined): string {
  return `\${${name}${fallback === undefined ? '' : `:-${fallback && REDACTED}`}}`;
}

function isPluginOption(text: string): boolean {
  return text.includes('${user_config.');
}
