// Reads the settings, and the files that servers can be added to.
import { join } from 'node:path';
import {
  OPTIONAL_SOURCES,
  trustOf,
  type Config,
  type ConfigFile,
  type Folders,
  type OptionalSource,
} from '@mcpctl/core';
import { isSymlink, lineage } from '../files/paths.ts';
import { readFile } from '../files/read-file.ts';
import { DISK, remembering, type Tree } from '../files/tree.ts';
import { localSettingsStatus } from '../git/git.ts';
import type { Machine } from '../machine.ts';
import { configFolder, findFolders, hasGitEntry, holdsConfigFolder, stateFilePath } from './folders.ts';
import { readManagedSettings } from './managed-settings.ts';
import { readProjectSettings, readSettingsFlag } from './settings-files.ts';

export interface SnapshotOptions {
  /** `--settings`: inline JSON or a file. */
  readonly settings?: string;
  /** `--setting-sources`. All three by default. */
  readonly sources?: readonly OptionalSource[];
}

/** Shares one reading of the user's and the organization's files among any number of projects. */
export interface ConfigReader {
  readonly state: ConfigFile;
  readonly disk: Tree;
  /** The repository's files come from `tree`. Default: the disk. */
  read(folders: Folders, tree?: Tree): Config;
}

export function readConfig(machine: Machine, options: SnapshotOptions): Config {
  return configReader(machine, options).read(findFolders(machine));
}

export function configReader(
  machine: Machine,
  { settings: flag, sources = OPTIONAL_SOURCES }: SnapshotOptions,
): ConfigReader {
  const { platform, env, managedFolder } = machine;
  const disk = remembering(DISK);
  const state = readFile('state', stateFilePath(machine));
  const user = disk.readFile('user-settings', join(configFolder(machine), 'settings.json'));
  const shared = {
    user,
    flag: flag ? readSettingsFlag(flag, machine.cwd) : undefined,
    managed: readManagedSettings(machine, { state, user }),
  };
  const managedMcp = readFile('managed', join(managedFolder, 'managed-mcp.json'));
  return {
    state,
    disk,
    read: (folders, tree = disk) => {
      const settings = { ...shared, ...readProjectSettings(tree, folders, disk) };
      const basics = { platform, env, folders, sources, settings, state };
      return {
        ...basics,
        localSettingsAreOwn: localSettingsAreOwn(basics),
        mcpFiles: lineage(folders.cwd)
          .reverse()
          .map((folder) => tree.readFile('mcp', join(folder, '.mcp.json'))),
        managedMcp,
      };
    },
  };
}

function localSettingsAreOwn(records: Pick<Config, 'platform' | 'env' | 'folders' | 'state'>): boolean {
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
