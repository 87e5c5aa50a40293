import { join } from 'node:path';
import { pinsProblem, type ConfigFile, type Folders, type Snapshot } from '@mcpctl/core';
import { readFile } from '../files/read-file.ts';
import { namedFileFinder } from '../git/named-files.ts';
import type { Revision } from '../git/revision.ts';
import type { Machine } from '../machine.ts';
import { readPlugins } from '../plugins/plugins.ts';
import { readAgentServers } from '../repository/agents.ts';
import { boundsOf } from '../repository/bounds.ts';
import { configReader, type SnapshotOptions } from './config.ts';
import { configFolder, findFolders } from './folders.ts';
import { readOuterSettings } from './settings-files.ts';

/** Gives snapshots that share one reading of the user's and the organization's files. */
export interface SnapshotReader {
  readonly state: ConfigFile;
  readonly pins: ConfigFile;
  inFolder(folder: string): Snapshot;
  /** With a revision, the repository's files are read as they stand in it. */
  read(folders: Folders, revision?: Revision): Snapshot;
}

/** Reads every file that bears on the project's servers. A broken one is in the snapshot, with its problem. */
export function readSnapshot(machine: Machine, options: SnapshotOptions = {}): Snapshot {
  return snapshotReader(machine, options).inFolder(machine.cwd);
}

export function snapshotReader(machine: Machine, options: SnapshotOptions = {}): SnapshotReader {
  const reader = configReader(machine, options);
  const pins = readPins(join(configFolder(machine), 'mcpctl', 'pins.json'));
  const read: SnapshotReader['read'] = (folders, revision) => {
    const tree = revision ?? reader.disk;
    const config = reader.read(folders, tree);
    const bounds = boundsOf(tree, folders);
    return {
      ...config,
      pins,
      plugins: readPlugins(machine, config, bounds),
      agentServers: config.sources.includes('project') ? readAgentServers(bounds, folders) : [],
      brokenSources: bounds.broken,
      outerSettings: readOuterSettings(tree, folders),
      filesAt: namedFileFinder(config, revision),
    };
  };
  return { state: reader.state, pins, read, inFolder: (folder) => read(findFolders(machine, folder)) };
}

function readPins(path: string): ConfigFile {
  const file = readFile('pins', path);
  const problem = file.exists && !file.problem ? pinsProblem(file.value) : undefined;
  return problem ? { ...file, value: {}, problem } : file;
}
