// Finds the secrets in each field of an entry.
import { mapValues } from '../json.ts';
import type { Entry } from '../servers/entry.ts';
import { rolesOf, variablesRunBy } from './command-words.ts';
import { isSample } from './harmless-values.ts';
import { isGenerated } from './secret-shapes.ts';
import { DATA, secretsInCommand, secretsInText, secretsInValue, type Reading } from './secret-spans.ts';
import type { Span } from './span.ts';

/** Gives what to show for one text of a field such as `args`, or `env.PORT`. A value that is no code comes with its name. */
type Show = (text: string, secrets: readonly Span[], field: string, name?: string) => string;

const NONE: ReadonlySet<string> = new Set();

export function mapSecrets(entry: Entry, reading: Reading, show: Show): Entry {
  const inText = (text: string, field: string, as: Reading['as'] = reading.as): string =>
    show(text, secretsInText(text, { ...reading, as }), field);
  if (entry.type === 'stdio') {
    const words = [entry.command, ...entry.args];
    const [command = '', ...args] = secretsInCommand(words, reading).map((secrets, index) =>
      show(words[index] ?? '', secrets, index === 0 ? 'command' : 'args'),
    );
    const run = variablesRunIn(words);
    const env = mapValues(entry.env, (value, name) =>
      run.has(name)
        ? inText(value, `env.${name}`, 'shell')
        : show(value, secretsInValue(name, value, reading), `env.${name}`, name),
    );
    return { type: 'stdio', command, args, env, timeout: entry.timeout };
  }
  const { url, headers, headersHelper, oauth } = entry;
  return {
    ...entry,
    url: inText(url, 'url'),
    headers: mapValues(headers, (value, name) =>
      show(value, secretsInValue(name, value, reading), `headers.${name}`, name),
    ),
    headersHelper: headersHelper && inText(headersHelper, 'headersHelper', 'shell'),
    oauth: oauth && {
      ...oauth,
      authServerMetadataUrl: oauth.authServerMetadataUrl && inText(oauth.authServerMetadataUrl, 'oauth'),
    },
  };
}

/** The fields, such as `env.API_KEY`, that hold a secret itself in place of a reference to one. */
export function literalSecretFields(entry: Entry): string[] {
  const fields = new Set<string>();
  mapSecrets(entry, DATA, (text, secrets, field) => {
    if (secrets.some((secret) => isAlarming(secret, text))) fields.add(field);
    return text;
  });
  return [...fields];
}

/** Masking errs towards hiding. An alarm fails a build, so it errs the other way. */
function isAlarming({ start, value }: Span, text: string): boolean {
  if (text.endsWith(':-', start)) return isGenerated(value);
  const isAddress = /^[a-z][a-z\d+]{1,16}:\/\/|^(?:server|host|driver|data source)=/i.test(value);
  return isAddress ? secretsInText(value, DATA).some((inner) => !isSample(inner.value)) : !isSample(value);
}

function variablesRunIn(words: readonly string[]): ReadonlySet<string> {
  if (!words.some((word) => word.includes('$') || word.includes('env.'))) return NONE;
  const roles = rolesOf(words);
  const active = words.filter((word, index) => roles[index] !== 'data' || word.startsWith('-'));
  return new Set([active.join(' '), ...active.filter((word) => /\s/.test(word))].flatMap(variablesRunBy));
}
