import { spawnSync } from 'node:child_process';
import type { Environment, Folders } from '@mcpctl/core';
import { findProgram, isOutsideRepository } from '../programs.ts';

const LOCAL_SETTINGS = '.claude/settings.local.json';
const GIT_TIMEOUT_MS = 5000;
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;
/** A hook's environment points git at one repository, wherever it runs. */
const REPOSITORY_VARIABLES = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|\w+_PATHSPECS)$/;
/** More than this may not fit a command line, and the whole index is listed instead. */
const MOST_PATHSPEC_CHARACTERS = 8000;

export interface Repository {
  readonly env: Environment;
  readonly folders: Folders;
}

/** `unknown` outside a repository, and where git is missing or fails. */
export function localSettingsStatus(repository: Repository, folder: string): 'tracked' | 'untracked' | 'unknown' {
  const listed = git(repository, folder, ['ls-files', '--', `:(icase)${LOCAL_SETTINGS}`]);
  if (listed === undefined) return 'unknown';
  return listed.length === 0 ? 'untracked' : 'tracked';
}

export function ignoresLocalSettings(repository: Repository, folder: string): boolean {
  return git(repository, folder, ['check-ignore', '--quiet', '--no-index', LOCAL_SETTINGS]) !== undefined;
}

/** The user's own `core.excludesFile`. A repository's value is not asked for, as it would choose where we write. */
export function configuredExcludesFile(repository: Repository, folder: string): string | undefined {
  const args = ['config', '--global', '--includes', '--path', 'core.excludesFile'];
  return git(repository, folder, args)?.toString().trim() || undefined;
}

/** The objects that the index has for some paths within a checkout: several, joined by `+`, during a conflict. */
export function indexedVersions(
  repository: Repository,
  checkout: string,
  paths: readonly string[],
): Map<string, string> | undefined {
  const pathspecs = paths.join('').length > MOST_PATHSPEC_CHARACTERS ? [] : paths;
  const listed = git(repository, checkout, ['--literal-pathspecs', 'ls-files', '--stage', '-z', '--', ...pathspecs]);
  if (listed === undefined) return undefined;
  const versions = new Map<string, string>();
  for (const [, object = '', path = ''] of listed.toString().matchAll(/\d+ (\w+) \d\t([^\0]+)\0/g)) {
    versions.set(path, versions.has(path) ? `${versions.get(path)}+${object}` : object);
  }
  return versions;
}

/** The output of a git command that succeeded. It runs none of the repository's code. */
export function git(
  { env, folders }: Repository,
  cwd: string,
  args: readonly string[],
  input = '',
): Buffer | undefined {
  const program = findProgram('git', env, (path) => isOutsideRepository(folders, path));
  if (program === undefined) return undefined;
  const inherited = Object.fromEntries(Object.entries(env).filter(([name]) => !REPOSITORY_VARIABLES.test(name)));
  // A file system monitor and the fetch of a missing object are the two ways in which reading runs a configured command.
  const { status, stdout } = spawnSync(program, ['-c', 'core.fsmonitor=', ...args], {
    cwd,
    env: { ...inherited, GIT_ALLOW_PROTOCOL: '', GIT_NO_LAZY_FETCH: '1', GIT_OPTIONAL_LOCKS: '0' },
    ...(input === '' ? { stdio: ['ignore', 'pipe', 'ignore'] } : { input, stdio: ['pipe', 'pipe', 'ignore'] }),
    timeout: GIT_TIMEOUT_MS,
    maxBuffer: MAX_OUTPUT_BYTES,
  });
  return status === 0 ? stdout : undefined;
}
