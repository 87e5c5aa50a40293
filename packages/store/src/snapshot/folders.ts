import { basename, dirname, join, resolve } from 'node:path';
import type { Folders } from '@mcpctl/core';
import type { Machine } from '../machine.ts';
import { entryAt, lineage, realPath } from '../files/paths.ts';
import { readText } from '../files/read-file.ts';
import { DISK } from '../files/tree.ts';

export function configFolder({ cwd, home, env }: Machine): string {
  return env.CLAUDE_CONFIG_DIR ? resolve(cwd, env.CLAUDE_CONFIG_DIR) : join(home, '.claude');
}

export function stateFilePath(machine: Machine): string {
  return join(machine.env.CLAUDE_CONFIG_DIR ? configFolder(machine) : machine.home, '.claude.json');
}

/** Walks up to `.git` itself, which is quicker than asking git and runs none of a repository's configuration. */
export function findFolders(machine: Machine, folder: string = machine.cwd): Folders {
  const cwd = realPath(folder);
  const home = realPath(machine.home);
  const config = configFolder(machine);
  const upwards = lineage(cwd);
  const checkout = upwards.find(hasGitEntry);
  const project = checkout === undefined ? cwd : (mainRepositoryOf(checkout) ?? checkout);
  return {
    cwd,
    home,
    config,
    helper: entryAt(config) ? config : home,
    checkout,
    project,
    local: checkout !== undefined && project !== home && hasGitEntry(project) ? project : cwd,
    covering: checkout === undefined ? upwards : upwards.slice(0, upwards.indexOf(checkout) + 1),
  };
}

/** Whether a folder's `.claude` is the user's own config folder, and so not a repository's. */
export function holdsConfigFolder(folder: string, config: string): boolean {
  return [config, join(realPath(dirname(config)), basename(config))].includes(join(folder, '.claude'));
}

export function hasGitEntry(folder: string): boolean {
  return entryAt(join(folder, '.git')) !== undefined;
}

/** The other checkouts of a repository. They share its approvals, and `.claude.json` does not list them. */
export function worktreesOf(project: string): string[] {
  const records = join(project, '.git', 'worktrees');
  return DISK.entriesIn(records).flatMap(([name]) => {
    const gitFile = pathIn(join(records, name, 'gitdir'));
    return gitFile !== undefined && mainRepositoryOf(dirname(gitFile)) === project ? [dirname(gitFile)] : [];
  });
}

/** A `.git` file can claim anything, so it counts only if the main repository points back at it. */
function mainRepositoryOf(checkout: string): string | undefined {
  const gitFile = join(checkout, '.git');
  const gitFolder = pathIn(gitFile, 'gitdir:');
  if (gitFolder === undefined) return undefined;
  const common = pathIn(join(gitFolder, 'commondir'));
  if (common === undefined || dirname(gitFolder) !== join(common, 'worktrees')) return undefined;
  if (pathIn(join(gitFolder, 'gitdir')) !== gitFile) return undefined;
  return basename(common) === '.git' ? dirname(common) : common;
}

function pathIn(file: string, prefix: string = ''): string | undefined {
  const text = readText('other', file);
  if (typeof text !== 'string' || !text.startsWith(prefix)) return undefined;
  return realPath(resolve(dirname(file), text.slice(prefix.length).trim()));
}
