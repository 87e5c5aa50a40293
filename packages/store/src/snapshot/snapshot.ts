import { join } from 'node:path';
import {
  enabledPluginIds,
  OPTIONAL_SOURCES,
  pinsProblem,
  trustOf,
  type ConfigFile,
  type OptionalSource,
  type Snapshot,
} from '@mcpctl/core';
import { findFolders, hasGitEntry, holdsConfigFolder, stateFilePath } from './folders.ts';
import { localSettingsStatus } from '../git/git.ts';
import type { Machine } from '../machine.ts';
import { isSymlink, lineage } from '../files/paths.ts';
import { readPlugins } from './plugins.ts';
import { readFile } from '../files/read-file.ts';
import { readSettingsFiles } from './settings-files.ts';

export interface SnapshotOptions {
  /** `--settings`: inline JSON or a file. */
  readonly settings?: string;
  /** `--setting-sources`. All three by default. */
  readonly sources?: readonly OptionalSource[];
}

/** Reads every file that bears on the project's servers. A broken one is in the snapshot, with its problem. */
export function readSnapshot(
  machine: Machine,
  { settings: flag, sources = OPTIONAL_SOURCES }: SnapshotOptions = {},
): Snapshot {
  const { platform, env, managedFolder } = machine;
  const folders = findFolders(machine);
  const settings = readSettingsFiles(folders, managedFolder, flag);
  const records = {
    platform,
    env,
    folders,
    sources,
    settings,
    state: readFile('state', stateFilePath(machine)),
  };
  return {
    ...records,
    mcpFiles: lineage(folders.cwd)
      .reverse()
      .map((folder) => readFile('mcp', join(folder, '.mcp.json'))),
    managedMcp: readFile('managed', join(managedFolder, 'managed-mcp.json')),
    pins: readPins(join(folders.config, 'mcpctl', 'pins.json')),
    plugins: readPlugins(enabledPluginIds(records), folders),
    localSettingsAreOwn: localSettingsAreOwn(records),
  };
}

function readPins(path: string): ConfigFile {
  const file = readFile('pins', path);
  const problem = file.exists && !file.problem ? pinsProblem(file.value) : undefined;
  return problem ? { ...file, value: {}, problem } : file;
}

function localSettingsAreOwn(records: Pick<Snapshot, 'platform' | 'env' | 'folders' | 'state'>): boolean {
  const { cwd, local, home, config, checkout } = records.folders;
  const { trusted, covered } = trustOf(records);
  // Git is asked only where its answer matters, because starting it takes as long as all the rest.
  const mayAskGit = covered && !trusted && checkout !== undefined;
  const isUntracked = (folder: string): boolean => {
    const claude = join(folder, '.claude');
    if (isSymlink(claude) || isSymlink(join(claude, 'settings.local.json')) || hasGitEntry(claude)) return false;
    return localSettingsStatus(records, folder) === 'untracked';
  };
  return [...new Set([cwd, local])].every(
    (folder) => folder === home || holdsConfigFolder(folder, config) || (mayAskGit && isUntracked(folder)),
  );
}
