// The paths that an entry may mean. Most lead nowhere, and store keeps those that are files of the repository.
import { join, resolve } from 'node:path';
import type { Conditions } from '../snapshot/conditions.ts';
import type { ValidDefinition } from '../servers/definitions.ts';
import { programOf } from '../servers/launchers.ts';
import { replaceReferences, variable } from '../servers/variables.ts';

const LONGEST_PATH = 4096;
/** What may stand around a path in a shell command, in `--flag=PATH` or in a container's `PATH:MOUNT`. */
const SEPARATORS = /[\s;&|<>()`"'=,]+|(?<=..):(?!\/\/)/;
const CHANGES_FOLDER = /^(?:cd|-C|--directory|--cwd|--prefix|--project)$/;
const MOST_FOLDERS = 8;
const READS_NPMRC = /^(?:npx|npm|pnpx|pnpm|bunx|bun|yarn)$/;
const RUNS_JAVASCRIPT = /^(?:node|tsx|bun)$/;

export function namedPaths(definition: ValidDefinition, conditions: Pick<Conditions, 'env' | 'snapshot'>): string[] {
  const { entry, plugin } = definition;
  const { cwd, checkout = cwd } = conditions.snapshot.folders;
  const texts = entry.type === 'stdio' ? [entry.command, ...entry.args] : [entry.headersHelper ?? ''];
  const expanded = texts.map((text) => expandAsShell(text, definition, conditions));
  const words = expanded.flatMap((text) => text.split(SEPARATORS)).filter(Boolean);
  const start = (entry.type === 'stdio' ? undefined : plugin?.env.CLAUDE_PLUGIN_ROOT) ?? cwd;
  const folders = words.filter((_, index) => CHANGES_FOLDER.test(words[index - 1] ?? '')).slice(0, MOST_FOLDERS);
  const names = new Set([...expanded, ...words, ...words.flatMap((_, index) => impliedAt(words, index, checkout))]);
  return [...names]
    .filter((name) => name !== '' && name.length < LONGEST_PATH && !name.startsWith('-') && !name.includes('\0'))
    .flatMap((name) => ['', ...folders].map((folder) => resolve(start, folder, name.replace(/^file:\/\//, ''))));
}

/** The files that a word stands for without being their path. */
function impliedAt(words: readonly string[], index: number, checkout: string): string[] {
  const [previous = '', word = '', next = ''] = [words[index - 1], words[index], words[index + 1]];
  if (previous === '-m' && /^\w[\w.]{0,255}$/.test(word)) return pythonModule(word);
  const { program } = programOf({ command: word, args: [] });
  return [
    ...(READS_NPMRC.test(program) ? ['.npmrc', join(checkout, '.npmrc')] : []),
    ...(RUNS_JAVASCRIPT.test(program) && next !== '' ? [`${next}.js`, `${next}.ts`, `${next}/index.js`] : []),
  ];
}

/** Python runs each package's `__init__.py` on the way to a module. */
function pythonModule(name: string): string[] {
  const parts = name.split('.');
  const path = parts.join('/');
  const packages = parts.map((_, index) => `${parts.slice(0, index + 1).join('/')}/__init__.py`);
  return [`${path}.py`, `${path}/__main__.py`, ...packages].flatMap((file) => [file, `src/${file}`]);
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
