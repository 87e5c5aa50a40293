// What a pin of a server would cover now: its entry, the tracked files that it names, and the repository's variables.
import { relative } from 'node:path';
import { isObject, isString, mapValues, objectAt } from '../json.ts';
import { lazily, remembered } from '../remembered.ts';
import type { ValidDefinition } from '../servers/definitions.ts';
import type { Entry } from '../servers/entry.ts';
import { replaceReferences, textsOf } from '../servers/variables.ts';
import type { Conditions } from '../snapshot/conditions.ts';
import type { ConfigFile, NamedFile } from '../snapshot/snapshot.ts';
import { escapeControls } from '../text/printable.ts';
import { sha256Hex } from '../text/sha256.ts';
import { withSlashes } from '../text/with-slashes.ts';
import { namedPaths } from './named-paths.ts';

export interface Coverage {
  /** The files that the entry names, tracked or not. */
  readonly files: readonly NamedFile[];
  /** Whether the entry names a path, given as a pin spells it, even if no file is there now. */
  readonly names: (path: string) => boolean;
  /** The variables of the repository's settings that bear on it. */
  readonly env: Readonly<Record<string, string>>;
}

export type CoverageOf = (definition: ValidDefinition) => Coverage;

const digestOfEntry = /* @__PURE__ */ remembered((raw: object) => sha256Hex(canonicalJson(raw)));

export function isTracked({ version }: NamedFile): boolean {
  return version !== undefined;
}

/** The SHA-256 of an entry as written, whatever the order of its keys. */
export function digestOf({ raw, plugin }: ValidDefinition): string {
  // A plugin's manifest gives the defaults of the options in its entries.
  if (plugin) {
    return sha256Hex(
      canonicalJson([raw, mapValues(plugin.declaredOptions, (option) => objectAt(option, []).default ?? null)]),
    );
  }
  return digestOfEntry(objectAt(raw, []));
}

/** Nothing is worked out until the first question, and then for all the definitions at once, so git starts only once. */
export function coverageJudge(definitions: readonly ValidDefinition[], conditions: Conditions): CoverageOf {
  const known = new Map<Entry, Coverage>();
  return (definition) => {
    if (!known.has(definition.entry)) {
      const wanted = [definition, ...(known.size === 0 ? definitions : [])];
      for (const [entry, coverage] of coverageOfAll(wanted, conditions)) known.set(entry, coverage);
    }
    return known.get(definition.entry) as Coverage;
  };
}

function coverageOfAll(definitions: readonly ValidDefinition[], conditions: Conditions): [Entry, Coverage][] {
  const { settings, folders, filesAt } = conditions.snapshot;
  const withEnv = [settings.project, settings.nearLocal, settings.local].filter(
    (file): file is ConfigFile => file?.kind === 'project-settings' && isObject(file.value.env),
  );
  const locals = withEnv.filter((file) => file !== settings.project).map(({ path }) => path);
  // An entry may name its script through one of these variables, which Claude Code expands and we do not.
  const inherited = variablesIn(withEnv);
  const withInherited = { ...conditions, env: { ...conditions.env, ...inherited } };
  const paths = definitions.map((each) => {
    const named = namedPaths(each, conditions, inherited);
    return withEnv.length > 0 ? named.concat(namedPaths(each, withInherited, inherited)) : named;
  });
  const found = filesAt([...paths.flat(), ...locals]);
  const env = variablesIn(withEnv.filter((file) => file === settings.project || found.get(file.path)?.some(isTracked)));
  const spellings = (path: string): string[] =>
    [folders.checkout ?? folders.cwd, folders.project].map((root) => escapeControls(withSlashes(relative(root, path))));
  return definitions.map((each, index) => {
    const named = paths[index] ?? [];
    const spelled = lazily(() => new Set(named.flatMap(spellings)));
    const names = (path: string): boolean => spelled().has(path);
    return [each.entry, { files: filesBehind(named, found), names, env: bearingOn(each, env) }];
  });
}

/** Each file once. */
function filesBehind(paths: readonly string[], found: ReadonlyMap<string, readonly NamedFile[]>): NamedFile[] {
  const files = paths.flatMap((path) => found.get(path) ?? []);
  return files.length < 2 ? files : [...new Map(files.map((file) => [file.path, file])).values()];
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
