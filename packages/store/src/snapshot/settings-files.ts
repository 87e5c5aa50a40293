import { lstatSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { errorCode, UserError, type ConfigFile, type Folders, type SettingsFiles } from '@mcpctl/core';
import { holdsConfigFolder } from './folders.ts';
import { parseFile } from '../jsonc/parse.ts';
import { readFile, required } from '../files/read-file.ts';
import { causeOf } from '../files/system-errors.ts';

export function readSettingsFiles(folders: Folders, managedFolder: string, flag: string | undefined): SettingsFiles {
  const { cwd, local, config } = folders;
  const inFolder = (folder: string, name: string): ConfigFile =>
    readFile(holdsConfigFolder(folder, config) ? 'user-settings' : 'project-settings', join(folder, '.claude', name));
  return {
    user: readFile('user-settings', join(config, 'settings.json')),
    project: inFolder(cwd, 'settings.json'),
    nearLocal: cwd === local ? undefined : inFolder(cwd, 'settings.local.json'),
    local: inFolder(local, 'settings.local.json'),
    flag: flag ? readSettingsFlag(flag, cwd) : undefined,
    managed: managedPaths(managedFolder).map((path) => readFile('managed', path)),
  };
}

function readSettingsFlag(flag: string, cwd: string): ConfigFile {
  if (flag.trim().startsWith('{')) return required(parseFile('argument', '--settings', flag));
  const file = readFile('user-settings', resolve(cwd, flag));
  if (!file.exists) throw new UserError(`The --settings file ${file.path} does not exist.`);
  return file.problem?.kind === 'unreadable' ? required(file) : file;
}

function managedPaths(managedFolder: string): string[] {
  const dropIns = join(managedFolder, 'managed-settings.d');
  const names = dropInNames(dropIns).filter((name) => name.endsWith('.json') && !name.startsWith('.'));
  return [join(managedFolder, 'managed-settings.json'), ...names.sort().map((name) => join(dropIns, name))];
}

/** Policy that cannot be listed is not policy that is absent. */
function dropInNames(folder: string): string[] {
  try {
    return lstatSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : [];
  } catch (error) {
    if (errorCode(error) === 'ENOTDIR') return [];
    throw new UserError(`${folder} cannot be read: ${causeOf(error)}.`);
  }
}
