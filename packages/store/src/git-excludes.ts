import fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { UserError } from '@mcpctl/core';
import { configuredExcludesFile, ignoresLocalSettings, type GitContext } from './git.ts';
import { readText } from './read-file.ts';
import { causeOf } from './system-errors.ts';

const PATTERN = '**/.claude/settings.local.json';

/** Adds `settings.local.json` to the user's global git excludes, as Claude Code does. Gives that file if it changed. */
export function keepLocalSettingsOutOfGit(context: GitContext): string | undefined {
  const { env, folders } = context;
  if (folders.checkout !== undefined && ignoresLocalSettings(context, folders.local)) return undefined;
  const byDefault = join(env.XDG_CONFIG_HOME || join(folders.home, '.config'), 'git', 'ignore');
  const path = resolve(folders.home, configuredExcludesFile(context, folders.local) ?? byDefault);
  const text = readText('other', path) ?? '';
  if (typeof text !== 'string') throw new UserError(`${path} ${text.cause}.`);
  if (text.split(/\r?\n/).includes(PATTERN)) return undefined;
  try {
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.appendFileSync(path, `${text === '' || text.endsWith('\n') ? '' : '\n'}${PATTERN}\n`);
  } catch (error) {
    throw new UserError(`Cannot write ${path}: ${causeOf(error)}.`);
  }
  return path;
}
