import type { Environment } from '../connection/launch-types.ts';
import type { Entry } from '../servers/entry.ts';
import { isSecretName } from './secret-names.ts';
import { concealArguments, concealInText, concealValue, type Conceal } from './secret-spans.ts';

/** All that masking would hide in the entry, and the secrets of the environment, which a failing server may dump. */
export function secretsIn(entry: Entry, env: Environment): string[] {
  const secrets: string[] = [];
  const collect: Conceal = (secret) => {
    secrets.push(secret);
    return secret;
  };
  if (entry.type === 'stdio') concealArguments(entry.args, collect);
  else concealInText(entry.url, collect);
  for (const [name, value] of Object.entries(entry.type === 'stdio' ? entry.env : entry.headers)) {
    concealValue(name, value, collect);
  }
  for (const [name, value] of Object.entries(env)) if (value && isSecretName(name)) secrets.push(value);
  return secrets;
}
