import { join, resolve } from 'node:path';
import { UserError, type ConfigFile, type Folders, type SettingsFiles } from '@mcpctl/core';
import { readFile, required } from '../files/read-file.ts';
import type { Tree } from '../files/tree.ts';
import { parseFile } from '../jsonc/parse.ts';
import { holdsConfigFolder } from './folders.ts';

const SHARED = 'settings.json';
const LOCAL = 'settings.local.json';

/** The settings in the project's own folders. */
export function readProjectSettings(
  tree: Tree,
  folders: Folders,
  disk: Tree,
): Pick<SettingsFiles, 'project' | 'nearLocal' | 'local'> {
  const { cwd, local } = folders;
  // A revision has no local settings, unless they were committed.
  const localIn = (folder: string): ConfigFile => {
    const file = settingsIn(tree, folders, folder, LOCAL);
    return file.exists ? file : settingsIn(disk, folders, folder, LOCAL);
  };
  return {
    project: settingsIn(tree, folders, cwd, SHARED),
    nearLocal: cwd === local ? undefined : localIn(cwd),
    local: localIn(local),
  };
}

/** Those of the folders that share this one's pins. */
export function readOuterSettings(tree: Tree, folders: Folders): ConfigFile[] {
  const { cwd, local, checkout, covering, project } = folders;
  const others = checkout === undefined ? [] : [...new Set([...covering, project])].filter((folder) => folder !== cwd);
  return others
    .flatMap((folder) =>
      (folder === local ? [SHARED] : [SHARED, LOCAL]).map((name) => settingsIn(tree, folders, folder, name)),
    )
    .filter(({ exists, kind }) => exists && kind === 'project-settings');
}

export function readSettingsFlag(flag: string, cwd: string): ConfigFile {
  if (flag.trim().startsWith('{')) return required(parseFile('argument', '--settings', flag));
  const file = readFile('user-settings', resolve(cwd, flag));
  if (!file.exists) throw new UserError(`The --settings file ${file.path} does not exist.`);
  return file.problem?.kind === 'unreadable' ? required(file) : file;
}

function settingsIn(tree: Tree, { config }: Folders, folder: string, name: string): ConfigFile {
  return tree.readFile(
    holdsConfigFolder(folder, config) ? 'user-settings' : 'project-settings',
    join(folder, '.claude', name),
  );
}
