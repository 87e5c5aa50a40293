// Reads every project that `.claude.json` or the pins know, and the one that the user is in, with their worktrees.
import { isAbsolute } from 'node:path';
import { decide, projectFolders, UserError, type ConfigFile, type Decision } from '@mcpctl/core';
import { isFolder, required, snapshotReader, worktreesOf } from '@mcpctl/store';
import type { Context } from '../context.ts';

export interface Survey {
  /** One for each folder, with projects' own folders before their subfolders and worktrees. */
  readonly decisions: readonly Decision[];
  /** Known projects whose folders are gone. */
  readonly missing: readonly string[];
  readonly userSettings: ConfigFile;
  readonly pins: ConfigFile;
}

export function survey(context: Context): Survey {
  const reader = snapshotReader(context, context);
  const here = reader.inFolder(context.cwd);
  [...here.settings.managed, here.state].forEach(required);
  const snapshots = new Map([[here.folders.cwd, here]]);
  const missing: string[] = [];
  const known = [...projectFolders(reader), here.folders.project];
  for (const folder of new Set([...known, ...known.filter((each) => isAbsolute(each)).flatMap(worktreesOf)])) {
    if (!isAbsolute(folder) || !isFolder(folder)) missing.push(folder);
    else if (!snapshots.has(folder)) {
      const snapshot = reader.inFolder(folder);
      snapshots.set(snapshot.folders.cwd, snapshot);
    }
  }
  const order = [...snapshots.values()].sort(
    ({ folders: a }, { folders: b }) =>
      Number(a.cwd !== a.project) - Number(b.cwd !== b.project) || (a.cwd < b.cwd ? -1 : 1),
  );
  return {
    decisions: order.map((snapshot) => decide(snapshot)),
    missing,
    userSettings: here.settings.user,
    pins: here.pins,
  };
}

/** Empty text would find every server. */
export function requireText(text: string): void {
  if (text.trim() === '') throw new UserError("The text is empty. Give part of a server's name, command or URL.");
}
