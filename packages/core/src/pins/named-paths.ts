// The paths that an entry may mean. Most lead nowhere, and store keeps those that are files of the repository.
import { delimiter, join, resolve } from 'node:path';
import type { Conditions } from '../snapshot/conditions.ts';
import type { ValidDefinition } from '../servers/definitions.ts';
import { bareName } from '../servers/program.ts';
import { replaceReferences, variable } from '../servers/variables.ts';

const LONGEST_PATH = 4096;
/** What may stand around a path in a shell command, in `--flag=PATH` or in a container's `PATH:MOUNT`. */
const SEPARATORS = /[\s;&|<>()`"'=,]+|(?<=..):(?!\/\/)/;
/** Most words are like this, and are spared the slower pattern above. */
const PLAIN_WORD = /^[\w./@-]*$/;
const CHANGES_FOLDER = /^(?:cd|-C|--directory|--cwd|--prefix|--project)$/;
const MOST_FOLDERS = 8;
const READS_NPMRC = /^(?:npx|npm|pnpx|pnpm|bunx|bun|yarn)$/;
const RUNS_JAVASCRIPT = /^(?:node|tsx|bun)$/;
/** What those try after a path that is no file. Node tries `.ts` too once a loader is given, as by NODE_OPTIONS. */
const SCRIPT_ENDINGS = ['.js', '.ts', '/index.js', '/index.ts'];
/** `-m`, also after other one-letter flags and with the module attached, as in `-um pkg` and `-mpkg`. */
const MODULE_FLAG = /^-[bBdEiIOPqRsSuvx]*m(.*)$/;
/** Variables by which a runtime loads code. Any other that names a file is taken to name data. */
const LOADS_CODE =
  /^(?:(?:NODE|BUN|JAVA_TOOL|JDK_JAVA|_JAVA)_OPTIONS|RUBYOPT|PERL5OPT|BASH_ENV|LD_PRELOAD|DYLD_INSERT_LIBRARIES)$/;

/** `inherited` are the variables that the repository's settings give every server. */
export function namedPaths(
  definition: ValidDefinition,
  conditions: Pick<Conditions, 'env' | 'snapshot'>,
  inherited: Readonly<Record<string, string>> = {},
): string[] {
  const { entry, plugin } = definition;
  const { cwd, checkout = cwd } = conditions.snapshot.folders;
  if (entry.type !== 'stdio' && !entry.headersHelper) return [];
  const variables = { ...inherited, ...(entry.type === 'stdio' && entry.env) };
  const texts = [
    ...(entry.type === 'stdio' ? [entry.command, ...entry.args] : [entry.headersHelper ?? '']),
    ...Object.entries(variables).flatMap(([name, value]) => (LOADS_CODE.test(name) ? [value] : [])),
  ];
  const expanded = texts.map((text) => expandAsShell(text, definition, conditions));
  const moduleFolders = expandAsShell(variables.PYTHONPATH ?? '', definition, conditions).split(
    delimiter,
    MOST_FOLDERS,
  );
  const words = expanded.flatMap((text) => (PLAIN_WORD.test(text) ? text : text.split(SEPARATORS))).filter(Boolean);
  const start = (entry.type === 'stdio' ? undefined : plugin?.env.CLAUDE_PLUGIN_ROOT) ?? cwd;
  const folders = words.filter((_, index) => CHANGES_FOLDER.test(words[index - 1] ?? '')).slice(0, MOST_FOLDERS);
  const implied = words.flatMap((_, index) => impliedAt(words, index, checkout, moduleFolders));
  const names = new Set([...expanded, ...words, ...implied]);
  const paths: string[] = [];
  for (const name of names) {
    if (name === '' || name.length >= LONGEST_PATH || name.startsWith('-') || name.includes('\0')) continue;
    const path = name.replace(/^file:\/\//, '');
    paths.push(resolve(start, path), ...folders.map((folder) => resolve(start, folder, path)));
  }
  return paths;
}

/** The files that a word stands for without being their path. */
function impliedAt(words: readonly string[], index: number, checkout: string, moduleFolders: string[]): string[] {
  const [word = '', next = ''] = [words[index], words[index + 1]];
  const attached = MODULE_FLAG.exec(word)?.[1];
  if (attached !== undefined) return pythonModule(attached || next, moduleFolders);
  // As in Ruby's `-r./setup.rb`.
  if (word.startsWith('-')) return /^-\w[./]/.test(word) ? [word.slice(2)] : [];
  const program = bareName(word);
  return [
    ...(READS_NPMRC.test(program) ? ['.npmrc', join(checkout, '.npmrc')] : []),
    ...(RUNS_JAVASCRIPT.test(program) && next !== '' ? SCRIPT_ENDINGS.map((ending) => next + ending) : []),
  ];
}

/** Python runs each package's `__init__.py` on the way to a module. */
function pythonModule(name: string, moduleFolders: readonly string[]): string[] {
  if (!/^\w[\w.]{0,255}$/.test(name)) return [];
  const parts = name.split('.');
  const path = parts.join('/');
  const packages = parts.map((_, index) => `${parts.slice(0, index + 1).join('/')}/__init__.py`);
  const folders = [...new Set(['', 'src', ...moduleFolders])];
  return [`${path}.py`, `${path}/__main__.py`, ...packages].flatMap((file) => folders.map((each) => join(each, file)));
}

/** Also as a shell would, which the entry may start. An unknown variable is left as it is. */
function expandAsShell(
  text: string,
  { entry, plugin }: ValidDefinition,
  { env, snapshot }: Pick<Conditions, 'env' | 'snapshot'>,
): string {
  if (!/[$~]/.test(text)) return text;
  const { cwd, checkout = cwd, home } = snapshot.folders;
  const own = { PWD: cwd, CLAUDE_PROJECT_DIR: cwd, ...plugin?.env, ...(entry.type === 'stdio' ? entry.env : {}) };
  const valueOf = (name: string): string | undefined => variable(own, name) ?? variable(env, name);
  return replaceReferences(text, (name, fallback, reference) => valueOf(name) ?? fallback ?? reference)
    .replace(/\$(\w+)/g, (reference, name: string) => valueOf(name) ?? reference)
    .replaceAll('$(pwd)', () => cwd)
    .replaceAll('$(git rev-parse --show-toplevel)', () => checkout)
    .replace(/(?<!\S)~(?=\/)/g, () => home)
    .replaceAll('"/', '/');
}
