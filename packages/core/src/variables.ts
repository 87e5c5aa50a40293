import type { Entry } from './entry.ts';
import { mapValues, objectAt } from './json.ts';
import type { Environment } from './launch-types.ts';
import { fromSources, mergedObject, type Layer } from './settings.ts';
import type { Snapshot } from './snapshot.ts';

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

/** Transforms each text in which variables expand. `field` is its name, as in `args` or `env.PORT`. */
export function mapTexts(entry: Entry, transform: (text: string, field: string) => string): Entry {
  if (entry.type !== 'stdio') {
    const url = transform(entry.url, 'url');
    return { ...entry, url, headers: mapValues(entry.headers, (text, name) => transform(text, `headers.${name}`)) };
  }
  return {
    ...entry,
    command: transform(entry.command, 'command'),
    args: entry.args.map((text) => transform(text, 'args')),
    env: mapValues(entry.env, (text, name) => transform(text, `env.${name}`)),
  };
}

export function textsOf(entry: Entry): { text: string; field: string }[] {
  const texts: { text: string; field: string }[] = [];
  mapTexts(entry, (text, field) => {
    texts.push({ text, field });
    return text;
  });
  return texts;
}

export function expandEntry(entry: Entry, env: Environment): Entry {
  return mapTexts(entry, (text) => expand(text, env));
}

/** The names that the entry refers to with no default, and that are not set. */
export function unsetVariables(entry: Entry, env: Environment): string[] {
  const names = new Set<string>();
  mapTexts(entry, (text) =>
    replaceReferences(text, (name, fallback, reference) => {
      if ((variable(env, name) ?? fallback) === undefined) names.add(name);
      return reference;
    }),
  );
  return [...names];
}

/** The environment that servers see. A repository's settings have no say in it. */
export function environmentOf({ env, state }: Snapshot, layers: readonly Layer[]): Environment {
  const overlay = {
    ...objectAt(state.value, ['env']),
    ...mergedObject(fromSources(layers, 'user', 'flag', 'managed'), 'env'),
  };
  const texts = Object.entries(overlay).filter(([, value]) => typeof value !== 'object');
  return texts.length > 0 ? { ...env, ...mapValues(Object.fromEntries(texts), String) } : env;
}
