import { delimiter } from 'node:path';
import { askNpm } from '@mcpctl/connect/npm';
import { joinEnvironments, maskText, UserError, versionFrom, type Conditions } from '@mcpctl/core';
import { findProgram, isOutsideRepository, withPrivateFolder } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { interruptibly } from '../terminal/interruption.ts';
import { styled, tell } from '../terminal/output.ts';
import { count } from '../wording/phrases.ts';

/** The exact version that each spec means now, by the user's own npm and its settings. It gives all, or throws. */
export async function lookUpVersions(
  context: Context,
  conditions: Conditions,
  specs: readonly string[],
): Promise<Map<string, string>> {
  if (specs.length === 0) return new Map();
  const { platform, folders } = conditions.snapshot;
  const isOwn = (path: string): boolean => isOutsideRepository(folders, path);
  // npm finds `node` on `PATH`, so the repository's folders must go from there too.
  const PATH = (conditions.env.PATH ?? '').split(delimiter).filter(isOwn).join(delimiter);
  const env = joinEnvironments(platform, conditions.env, { PATH });
  const command = findProgram('npm', env, isOwn);
  if (command === undefined) {
    throw new UserError('Cannot look up versions: there is no npm on PATH, outside this project. Nothing was written.');
  }
  const progress = styled('dim', `Asking npm about ${count(specs.length, 'package')}…`);
  if (context.isTerminal('stderr')) tell(context, [[progress]]);
  // Its own package.json keeps npm from looking for a project's .npmrc in the folders above.
  const answers = await interruptibly(context, (signal) =>
    withPrivateFolder(env, { 'package.json': '{}' }, (cwd) => askNpm(specs, { command, cwd, env, platform, signal })),
  );
  const versions = new Map<string, string>();
  const failures = answers.flatMap(({ spec, matches, failure = 'npm named no exact version' }) => {
    const version = versionFrom(matches);
    if (version !== undefined) versions.set(spec, version);
    return version === undefined ? [maskText(`${spec}: ${failure}`)] : [];
  });
  if (failures.length === 0) return versions;
  throw new UserError(`Cannot look up ${count(failures.length, 'package')}. Nothing was written.`, failures);
}
