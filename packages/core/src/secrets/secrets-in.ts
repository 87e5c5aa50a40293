import type { Environment } from '../connection/launch-types.ts';
import type { Entry } from '../servers/entry.ts';
import { mapSecrets } from './entry-secrets.ts';
import { isHarmless } from './harmless-values.ts';
import { isSecretName } from './secret-names.ts';
import { DATA } from './secret-spans.ts';

/** All that masking would hide in the entry, and the secrets of the environment, which a failing server may dump. */
export function secretsIn(entry: Entry, env: Environment): string[] {
  const found: string[] = [];
  mapSecrets(entry, DATA, (text, secrets) => {
    for (const { value } of secrets) found.push(value);
    return text;
  });
  const named = [...Object.entries(entry.type === 'stdio' ? entry.env : entry.headers), ...Object.entries(env)];
  for (const [name, value] of named) if (value && isSecretName(name) && !isHarmless(value, name)) found.push(value);
  return found;
}
