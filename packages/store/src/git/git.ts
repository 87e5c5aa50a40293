import { spawnSync } from 'node:child_process';
import type { Environment, Folders } from '@mcpctl/core';
import { isWithin, realPath } from '../files/paths.ts';
import { findProgram } from '../programs.ts';

const LOCAL_SETTINGS = '.claude/settings.local.json';
const GIT_TIMEOUT_MS = 5000;
/** A hook's environment points git at one repository, wherever it runs. */
const REPOSITORY_VARIABLES = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|\w+_PATHSPECS)$/;

export interface Repository {
  readonly env: Environment;
  readonly folders: Folders;
}

/** `unknown` outside a repository, and where git is missing or fails. */
export function localSettingsStatus(repository: Repository, folder: string): 'tracked' | 'untracked' | 'unknown' {
  const listed = git(repository, folder, ['ls-files', '--', `:(icase)${LOCAL_SETTINGS}`]);
  if (listed === undefined) return 'unknown';
  return listed === '' ? 'untracked' : 'tracked';
}

export function ignoresLocalSettings(repository: Repository, folder: string): boolean {
  return git(repository, folder, ['check-ignore', '--quiet', '--no-index', LOCAL_SETTINGS]) !== undefined;
}

/** The user's own `core.excludesFile`. A repository's value is not asked for, as it would choose where we write. */
export function configuredExcludesFile(repository: Repository, folder: string): string | undefined {
  return (
    git(repository, folder, ['config', '--global', '--includes', '--path', 'core.excludesFile'])?.trim() || undefined
  );
}

/** The output of a git command that succeeded. It runs none of the repository's code. */
function git({ env, folders }: Repository, cwd: string, args: readonly string[]): string | undefined {
  const repositories = [folders.checkout ?? folders.cwd, folders.project].filter(
    (folder) => !isWithin(folder, folders.home),
  );
  const program = findProgram(
    'git',
    env,
    (path) => !repositories.some((folder) => isWithin(folder, path) || isWithin(folder, realPath(path))),
  );
  if (program === undefined) return undefined;
  const inherited = Object.fromEntries(Object.entries(env).filter(([name]) => !REPOSITORY_VARIABLES.test(name)));
  // A file system monitor and the fetch of a missing object are the two ways in which reading runs a configured command.
  const { status, stdout } = spawnSync(program, ['-c', 'core.fsmonitor=', ...args], {
    cwd,
    env: { ...inherited, GIT_ALLOW_PROTOCOL: '', GIT_NO_LAZY_FETCH: '1', GIT_OPTIONAL_LOCKS: '0' },
    stdio: ['ignore', 'pipe', 'ignore'],
    encoding: 'utf8',
    timeout: GIT_TIMEOUT_MS,
  });
  return status === 0 ? stdout : undefined;
}
