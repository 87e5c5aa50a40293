// What an entry means differently in another scope.
import { basename, isAbsolute, join, relative } from 'node:path';
import type { Decision, Server } from '../decide.ts';
import { namedPaths } from '../pins/named-paths.ts';
import { isTracked } from '../pins/coverage.ts';
import { projectRunnerOf } from '../servers/launchers.ts';
import { SCOPES, type WritableScope } from '../servers/scopes.ts';

export type ScopeEffect =
  | 'leaves-other-projects'
  | 'leaves-the-team'
  | 'runs-any-project'
  | 'files-unwatched'
  | 'helper-folder'
  | 'helper-gains-secrets'
  | 'helper-loses-secrets';

const RELATIVE_PROGRAM = /^[\w.][\w.-]*[\\/]/;
const RELATIVE_FILE = /^\.\.?[\\/].*\.\w+$/;

export function scopeEffects(server: Server, to: WritableScope, { coverageOf }: Decision): ScopeEffect[] {
  const { entry, approval } = server;
  const [old, now] = [SCOPES[server.scope], SCOPES[to]];
  const hasHelper = entry.type !== 'stdio' && entry.headersHelper !== undefined;
  const applies: Record<ScopeEffect, boolean | undefined> = {
    'leaves-other-projects': !isOfOneProject(server.scope),
    'leaves-the-team': old.owner === 'repository',
    'runs-any-project':
      !isOfOneProject(to) &&
      entry.type === 'stdio' &&
      projectRunnerOf(entry) !== undefined &&
      !entry.args.some((word) => isAbsolute(word)),
    'files-unwatched': approval?.isPinned && coverageOf(server).files.some(isTracked),
    'helper-folder': hasHelper && old.helperFolder !== now.helperFolder,
    'helper-gains-secrets': hasHelper && !old.helperGetsSecrets && now.helperGetsSecrets,
    'helper-loses-secrets': hasHelper && old.helperGetsSecrets && !now.helperGetsSecrets,
  };
  return (Object.keys(applies) as ScopeEffect[]).filter((effect) => applies[effect]);
}

export function isOfOneProject(scope: Server['scope']): boolean {
  return SCOPES[scope].helperFolder === 'project';
}

/** The files that an entry finds from the working folder. Anywhere else it would run whatever has the same name there. */
export function relativePaths(server: Server, { env, snapshot }: Decision): string[] {
  const { entry } = server;
  const { cwd } = snapshot.folders;
  const other = join(cwd, 'other', 'folder');
  const folders = { ...snapshot.folders, cwd: other, checkout: other };
  const fixed = new Set(namedPaths(server, { env, snapshot: { ...snapshot, folders } }));
  const paths = namedPaths(server, { env, snapshot }).filter((path) => !fixed.has(path) && basename(path) !== '.npmrc');
  const found = snapshot.filesAt(paths);
  const present = paths.filter((path) => found.get(path)?.some(({ isWay }) => !isWay));
  if (present.length > 0) return [...new Set(present.map((path) => relative(cwd, path)))];
  // Such as the output of a build that has not run yet.
  const [program = '', ...args] =
    entry.type === 'stdio' ? [entry.command, ...entry.args] : (entry.headersHelper ?? '').split(/\s+/);
  if (RELATIVE_PROGRAM.test(program)) return [program];
  return args.some((word) => isAbsolute(word)) ? [] : args.filter((word) => RELATIVE_FILE.test(word));
}
