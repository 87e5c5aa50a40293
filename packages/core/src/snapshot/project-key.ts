import { objectAt, type KeyPath } from '../json.ts';
import type { Snapshot } from './snapshot.ts';

type ProjectRecords = Pick<Snapshot, 'platform' | 'state'>;

/** A folder in one spelling: on Windows, with forward slashes and a capital drive letter. */
export function canonicalKey(platform: NodeJS.Platform, folder: string): string {
  if (platform !== 'win32') return folder;
  return folder.replaceAll('\\', '/').replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

/** The key of a folder in `.claude.json`. A Windows drive letter is found in either case. */
export function projectKey({ platform, state }: ProjectRecords, folder: string): string {
  if (platform !== 'win32') return folder;
  const asGiven = folder.replaceAll('\\', '/');
  const drive = asGiven.slice(0, 2);
  const spellings = [drive, drive.toUpperCase(), drive.toLowerCase()].map((start) => start + asGiven.slice(2));
  const projects = objectAt(state.value, ['projects']);
  return spellings.find((key) => Object.hasOwn(projects, key)) ?? asGiven;
}

/** The path of this project's record in `.claude.json`, or of a key in it. */
export function projectPath(snapshot: ProjectRecords & Pick<Snapshot, 'folders'>, ...keys: string[]): KeyPath {
  return ['projects', projectKey(snapshot, snapshot.folders.project), ...keys];
}

/** Every key in `.claude.json` that names this project. Only Windows can have several. */
export function projectKeySpellings({ platform, state, folders }: Snapshot): string[] {
  const wanted = canonicalKey(platform, folders.project);
  return Object.keys(objectAt(state.value, ['projects'])).filter((key) => canonicalKey(platform, key) === wanted);
}

/** The folder of every project that `.claude.json` or the pins know. */
export function projectFolders({ state, pins }: Pick<Snapshot, 'state' | 'pins'>): string[] {
  return [...new Set([state, pins].flatMap(({ value }) => Object.keys(objectAt(value, ['projects']))))];
}
