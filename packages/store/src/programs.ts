import { delimiter, dirname, isAbsolute, resolve } from 'node:path';
import type { Environment, Folders } from '@mcpctl/core';
import which from 'which';
import { isWithin, realPath } from './files/paths.ts';

/** A program that we run ourselves. Relative `PATH` entries do not count: they would find a repository's files. */
export function findProgram(
  name: string,
  env: Environment,
  mayRun: (path: string) => boolean = () => true,
): string | undefined {
  const folders = searchPath(env)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => resolve(folder));
  // On Windows, `which` also looks in the working folder.
  return matches(name, folders, env).find((path) => folders.includes(dirname(path)) && mayRun(path));
}

/** Whether a path is surely not the repository's. A home folder that is a checkout still holds the user's own programs. */
export function isOutsideRepository({ cwd, checkout = cwd, project, home }: Folders, path: string): boolean {
  const holdsIt = (folder: string): boolean =>
    !isWithin(folder, home) && (isWithin(folder, path) || isWithin(folder, realPath(path)));
  return isAbsolute(path) && ![checkout, project].some(holdsIt);
}

/** Whether a server's command would be found, as it is when the server starts. */
export function commandExists(command: string, env: Environment, cwd: string): boolean {
  const name = /[\\/]/.test(command) ? resolve(cwd, command) : command;
  return (
    matches(
      name,
      searchPath(env).map((folder) => resolve(cwd, folder)),
      env,
    ).length > 0
  );
}

function searchPath(env: Environment): string[] {
  return (env.PATH ?? env.Path ?? '').split(delimiter);
}

function matches(name: string, folders: readonly string[], env: Environment): readonly string[] {
  if (folders.length === 0) return [];
  return which.sync(name, { path: folders.join(delimiter), pathExt: env.PATHEXT, all: true, nothrow: true }) ?? [];
}
