import type { Entry } from './entry.ts';
import { mapValues } from '../json.ts';
import type { Environment } from '../connection/launch-types.ts';

const REFERENCE = /\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g;

export type Replace = (name: string, fallback: string | undefined, reference: string) => string;

/** Replaces each `${NAME}` and `${NAME:-default}`, in one pass. */
export function replaceReferences(text: string, replace: Replace): string {
  // Nothing can match past the last brace, and searching there would take quadratic time.
  const end = text.lastIndexOf('}') + 1;
  if (end === 0) return text;
  const head = text
    .slice(0, end)
    .replace(REFERENCE, (reference, name: string, fallback: string | undefined) => replace(name, fallback, reference));
  return head + text.slice(end);
}

export function hasReference(text: string): boolean {
  return replaceReferences(text, () => '') !== text;
}

export function variable(env: Environment, name: string): string | undefined {
  return Object.hasOwn(env, name) ? env[name] : undefined;
}

/** An unset variable without a default stays as it is written. */
export function expand(text: string, env: Environment): string {
  return replaceReferences(text, (name, fallback, reference) => variable(env, name) ?? fallback ?? reference);
}

/** Transforms each text in which variables expand. */
export function mapTexts(entry: Entry, transform: (text: string) => string): Entry {
  if (entry.type !== 'stdio') {
    return { ...entry, url: transform(entry.url), headers: mapValues(entry.headers, transform) };
  }
  const { command, args, env } = entry;
  return { ...entry, command: transform(command), args: args.map(transform), env: mapValues(env, transform) };
}

/** The same texts, each with the name of its field, as in `args` or `env.PORT`. */
export function textsOf(entry: Entry): { text: string; field: string }[] {
  const named = (prefix: string, record: Readonly<Record<string, string>>): { text: string; field: string }[] =>
    Object.entries(record).map(([name, text]) => ({ text, field: `${prefix}.${name}` }));
  if (entry.type !== 'stdio') return [{ text: entry.url, field: 'url' }].concat(named('headers', entry.headers));
  const args = entry.args.map((text) => ({ text, field: 'args' }));
  return [{ text: entry.command, field: 'command' }].concat(args, named('env', entry.env));
}

export function expandEntry(entry: Entry, env: Environment): Entry {
  return mapTexts(entry, (text) => expand(text, env));
}

/** The names that the entry refers to with no default, and that are not set. */
export function unsetVariables(entry: Entry, env: Environment): string[] {
  const names: string[] = [];
  const collect: Replace = (name, fallback) => {
    if ((variable(env, name) ?? fallback) === undefined) names.push(name);
    return '';
  };
  for (const { text } of textsOf(entry)) replaceReferences(text, collect);
  return names.length > 1 ? [...new Set(names)] : names;
}
