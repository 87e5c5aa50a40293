// A repository's servers and plugins. Those that are invalid or switched off count too: Claude Code may read them otherwise.
import { join } from 'node:path';
import { isObject, isString, mapValues, objectAt, valueAt } from '../json.ts';
import { namedPaths } from '../pins/named-paths.ts';
import { maskEntry } from '../secrets/masking.ts';
import { definitionsOf, type Definition } from '../servers/definitions.ts';
import type { Entry } from '../servers/entry.ts';
import { fieldsOf } from '../servers/fields.ts';
import { isFromRepository } from '../servers/scopes.ts';
import { layersOf } from '../snapshot/layers.ts';
import type { Plugin, Snapshot } from '../snapshot/snapshot.ts';
import { jsonField, plainField, textOf, type ComparedField, type Item } from './item.ts';
import { variablesOf } from './own-part.ts';

/** An entry as it is written, and the keys that `fieldsOf` does not show of it. */
interface RawParts {
  readonly entry?: Entry;
  readonly others: Readonly<Record<string, unknown>>;
}

export function serverItems(snapshot: Snapshot): Item[] {
  const { active, dormant } = definitionsOf(snapshot, layersOf(snapshot));
  const env = variablesOf(snapshot);
  const itemOf = (definition: Definition, state: readonly ComparedField[]): Item => {
    const parts = partsOf(definition.raw);
    const entry = definition.entry ?? parts.entry;
    const runnable = entry && { ...definition, entry, problem: undefined };
    // Claude Code fills in the repository's variables in some sessions, and their defaults in others.
    const environments = Object.keys(env).length > 0 ? [env, {}] : [env];
    return {
      kind: 'server',
      name: definition.name,
      place: definition,
      fields: [...serverFields(definition, parts), ...state],
      paths: runnable ? environments.flatMap((each) => namedPaths(runnable, { snapshot, env: each }, each)) : [],
    };
  };
  return [
    ...active.filter(isFromRepository).map((each) => itemOf(each, [])),
    ...dormant.map((each) => itemOf(each, [plainField('Off', 'until its plugin is enabled')])),
    ...snapshot.plugins.filter(isFromRepository).map(pluginItem),
  ];
}

/** A plugin can run hooks without having a server, from either of two files. */
function pluginItem({ id, root }: Plugin): Item {
  return {
    kind: 'plugin',
    name: id,
    place: { file: { kind: 'repository-plugin', path: root, exists: true, value: {} }, path: [] },
    fields: [],
    paths: [join(root, '.claude-plugin', 'plugin.json'), join(root, 'hooks', 'hooks.json')],
  };
}

function serverFields({ problem, plugin }: Definition, { entry, others }: RawParts): ComparedField[] {
  const exact = entry ? fieldsOf(entry) : [];
  const shown = entry ? fieldsOf(maskEntry(entry, 'audit')) : [];
  const defaults = Object.entries(plugin?.declaredOptions ?? {}).flatMap(([name, option]) => {
    const value = valueAt(option, ['default']);
    const maskedAs = valueAt(option, ['sensitive']) === true ? 'secret' : name;
    return value === undefined ? [] : [jsonField('Option', `${name}=`, maskedAs, value)];
  });
  return [
    ...shown.map((field, index) => ({ ...field, exact: exact[index]?.value ?? '' })),
    ...Object.entries(others).map(([key, value]) => jsonField('Key', `${key}: `, key, value)),
    ...defaults,
    ...(problem === undefined ? [] : [plainField('Not usable', problem)]),
  ];
}

/** Reads as much as it can of an entry that is not valid, and fills in no variable. */
function partsOf(raw: unknown): RawParts {
  if (!isObject(raw)) return { others: { entry: raw } };
  const texts = (key: string): Record<string, string> => mapValues(objectAt(raw, [key]), textOf);
  const without = (...keys: (string | false)[]): RawParts['others'] =>
    Object.fromEntries(Object.entries(raw).filter(([key]) => !keys.includes(key)));
  const { type, command, args = [], url, headersHelper } = raw;
  const remote = (['http', 'sse', 'ws'] as const).find((each) => each === type);
  if (isString(url) && (remote ?? (type === 'streamable-http' || command === undefined))) {
    const helper = isString(headersHelper) ? headersHelper : undefined;
    return {
      entry: { type: remote ?? 'http', url, headers: texts('headers'), headersHelper: helper },
      others: without('url', !!remote && 'type', isObject(raw.headers) && 'headers', !!helper && 'headersHelper'),
    };
  }
  if (command === undefined) return { others: raw };
  const [program = '', ...words] = [command, args].flat().map(textOf);
  return {
    entry: { type: 'stdio', command: program, args: words, env: texts('env') },
    others: without('command', 'args', type === 'stdio' && 'type', isObject(raw.env) && 'env'),
  };
}
