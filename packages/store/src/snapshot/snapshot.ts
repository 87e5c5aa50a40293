import { join } from 'node:path';
import {
  OPTIONAL_SOURCES,
  pinsProblem,
  trustOf,
  type ConfigFile,
  type OptionalSource,
  type Snapshot,
} from '@mcpctl/core';
import { isSymlink, lineage } from '../files/paths.ts';
import { readFile } from '../files/read-file.ts';
import { DISK, remembering } from '../files/tree.ts';
import { localSettingsStatus } from '../git/git.ts';
import { namedFileFinder } from '../git/named-files.ts';
import { readRevision, type Revision } from '../git/revision.ts';
import type { Machine } from '../machine.ts';
import { readPlugins } from '../plugins/plugins.ts';
import { readAgentServers } from '../repository/agents.ts';
import { boundsOf } from '../repository/bounds.ts';
import { configFolder, findFolders, hasGitEntry, holdsConfigFolder, stateFilePath } from './folders.ts';
import { readManagedSettings } from './managed-settings.ts';
import { readOuterSettings, readProjectSettings, readSettingsFlag } from './settings-files.ts';

export interface SnapshotOptions {
  /** `--settings`: inline JSON or a file. */
  readonly settings?: string;
  /** `--setting-sources`. All three by default. */
  readonly sources?: readonly OptionalSource[];
}

/** Gives snapshots that share one reading of the user's and the organization's files. */
export interface SnapshotReader {
  readonly state: ConfigFile;
  readonly pins: ConfigFile;
  inFolder(folder: string): Snapshot;
  /** With the repository's files as they stand in a commit. Nothing if the revision names none. */
  atRevision(folder: string, revision: string): Snapshot | undefined;
}

/** Reads every file that bears on the project's servers. A broken one is in the snapshot, with its problem. */
export function readSnapshot(machine: Machine, options: SnapshotOptions = {}): Snapshot {
  return snapshotReader(machine, options).inFolder(machine.cwd);
}

export function snapshotReader(
  machine: Machine,
  { settings: flag, sources = OPTIONAL_SOURCES }: SnapshotOptions = {},
): SnapshotReader {
  const { platform, env, managedFolder } = machine;
  const config = configFolder(machine);
  const disk = remembering(DISK);
  const state = readFile('state', stateFilePath(machine));
  const user = disk.readFile('user-settings', join(config, 'settings.json'));
  const shared = {
    user,
    flag: flag ? readSettingsFlag(flag, machine.cwd) : undefined,
    managed: readManagedSettings(machine, { state, user }),
  };
  const managedMcp = readFile('managed', join(managedFolder, 'managed-mcp.json'));
  const pins = readPins(join(config, 'mcpctl', 'pins.json'));

  const read = (folders: Snapshot['folders'], revision?: Revision): Snapshot => {
    const tree = revision ?? disk;
    const settings = { ...shared, ...readProjectSettings(tree, folders, disk) };
    const basics = { platform, env, folders, sources, settings, state };
    const records = { ...basics, localSettingsAreOwn: localSettingsAreOwn(basics) };
    const bounds = boundsOf(tree, folders);
    return {
      ...records,
      mcpFiles: lineage(folders.cwd)
        .reverse()
        .map((folder) => tree.readFile('mcp', join(folder, '.mcp.json'))),
      managedMcp,
      pins,
      plugins: readPlugins(machine, records, bounds),
      agentServers: sources.includes('project') ? readAgentServers(bounds, folders) : [],
      brokenSources: bounds.broken,
      outerSettings: readOuterSettings(tree, folders),
      filesAt: namedFileFinder(records, revision),
    };
  };
  const revisions = new Map<string, Revision | undefined>();
  return {
    state,
    pins,
    inFolder: (folder) => read(findFolders(machine, folder)),
    atRevision: (folder, name) => {
      const folders = findFolders(machine, folder);
      const key = `${folders.checkout}\0${name}`;
      const revision = revisions.get(key) ?? readRevision({ env, folders }, name);
      revisions.set(key, revision);
      return revision && read(folders, revision);
    },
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
