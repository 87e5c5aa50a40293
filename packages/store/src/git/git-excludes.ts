import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { UserError } from '@mcpctl/core';
import { configuredExcludesFile, ignoresLocalSettings, type Repository } from './git.ts';
import { readText } from '../files/read-file.ts';
import { writing } from '../files/system-errors.ts';

const PATTERN = '**/.claude/settings.local.json';

/** Adds `settings.local.json` to the user's global git excludes, as Claude Code does. Gives that file if it changed. */
export function keepLocalSettingsOutOfGit(repository: Repository): string | undefined {
  const { env, folders } = repository;
  const gitFolder = join(env.XDG_CONFIG_HOME || join(folders.home, '.config'), 'git');
  const configured = mayNameExcludesFile(repository, gitFolder)
    ? configuredExcludesFile(repository, folders.local)
    : undefined;
  const path = resolve(folders.home, configured ?? join(gitFolder, 'ignore'));
  const text = readText('other', path) ?? '';
  if (typeof text === 'string' && text.split(/\r?\n/).includes(PATTERN)) return undefined;
  if (folders.checkout !== undefined && ignoresLocalSettings(repository, folders.local)) return undefined;
  if (typeof text !== 'string') throw new UserError(`${path} ${text.cause}.`);
  writing(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, `${text === '' || text.endsWith('\n') ? '' : '\n'}${PATTERN}\n`);
  });
  return path;
}

/** Spares most users the start of git, which would take a fifth of the command's time. */
function mayNameExcludesFile({ env, folders }: Repository, gitFolder: string): boolean {
  const configs = env.GIT_CONFIG_GLOBAL
    ? [env.GIT_CONFIG_GLOBAL]
    : [join(folders.home, '.gitconfig'), join(gitFolder, 'config')];
  return configs
    .map((path) => readText('other', path) ?? '')
    .some((text) => typeof text !== 'string' || /excludesfile|include/i.test(text));
}
