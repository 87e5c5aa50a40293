// What a pin of a server would cover now: its entry, the tracked files that it names, and the repository's variables.
import { isObject, isString, mapValues, objectAt } from '../json.ts';
import type { ValidDefinition } from '../servers/definitions.ts';
import { replaceReferences, textsOf } from '../servers/variables.ts';
import type { Conditions } from '../snapshot/conditions.ts';
import type { ConfigFile, NamedFile } from '../snapshot/snapshot.ts';
import { sha256Hex } from '../text/sha256.ts';
import { namedPaths } from './named-paths.ts';

export interface Coverage {
  /** The files that the entry names, tracked or not. */
  readonly files: readonly NamedFile[];
  /** The variables of the repository's settings that bear on it. */
  readonly env: Readonly<Record<string, string>>;
}

export type CoverageOf = (definition: ValidDefinition) => Coverage;

/** One command asks for the same digest several times. */
const digests = new WeakMap<object, string>();

/** The SHA-256 of an entry as written, whatever the order of its keys. */
export function digestOf({ raw, plugin }: ValidDefinition): string {
  // A plugin's manifest gives the defaults of the options in its entries.
  if (plugin) {
    return sha256Hex(
      canonicalJson([raw, mapValues(plugin.declaredOptions, (option) => objectAt(option, []).default ?? null)]),
    );
  }
  const entry = isObject(raw) ? raw : {};
  const digest = digests.get(entry) ?? sha256Hex(canonicalJson(entry));
  digests.set(entry, digest);
  return digest;
}

/** Nothing is worked out until the first question, and then for all the definitions at once, so git starts only once. */
export function coverageJudge(definitions: readonly ValidDefinition[], conditions: Conditions): CoverageOf {
  let judge: CoverageOf | undefined;
  return (definition) => (judge ??= coverageOfAll(definitions, conditions))(definition);
}

function coverageOfAll(definitions: readonly ValidDefinition[], conditions: Conditions): CoverageOf {
  const { settings, filesAt } = conditions.snapshot;
  const withEnv = [settings.project, settings.nearLocal, settings.local].filter(
    (file): file is ConfigFile => file?.kind === 'project-settings' && isObject(file.value.env),
  );
  const locals = withEnv.filter((file) => file !== settings.project).map(({ path }) => path);
  // An entry may name its script through one of these variables, which Claude Code expands and we do not.
  const inherited = variablesIn(withEnv);
  const ways = [conditions];
  if (withEnv.length > 0) ways.push({ ...conditions, env: { ...conditions.env, ...inherited } });
  const paths = new Map(
    definitions.map((each) => [each.entry, ways.flatMap((way) => namedPaths(each, way, inherited))]),
  );
  const found = filesAt([...[...paths.values()].flat(), ...locals]);
  const env = variablesIn(
    withEnv.filter((file) => file === settings.project || found.get(file.path)?.some(({ version }) => version)),
  );
  return (definition) => {
    const files = (paths.get(definition.entry) ?? []).flatMap((path) => found.get(path) ?? []);
    return { files: [...new Map(files.map((file) => [file.path, file])).values()], env: bearingOn(definition, env) };
  };
}

/** The `env` of some settings files, given weakest first. */
export function variablesIn(files: readonly ConfigFile[]): Coverage['env'] {
  const variables = files.flatMap(({ value }) => Object.entries(objectAt(value, ['env'])));
  return mapValues(Object.fromEntries(variables), (value) => (isString(value) ? value : JSON.stringify(value)));
}

/** Any variable can change what a command runs. For a remote server, only those that its entry uses count. */
function bearingOn({ entry }: ValidDefinition, env: Coverage['env']): Coverage['env'] {
  if (entry.type === 'stdio' || entry.headersHelper !== undefined) return env;
  const used = new Set<string>();
  for (const { text } of textsOf(entry)) replaceReferences(text, (name) => (used.add(name.toUpperCase()), ''));
  return Object.fromEntries(Object.entries(env).filter(([name]) => used.has(name.toUpperCase())));
}

function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key])}`);
  return `{${members.join(',')}}`;
}
