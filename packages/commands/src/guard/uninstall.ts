import { holdsFile, projectFolders, releaseAllEdit } from '@mcpctl/core';
import { join } from 'node:path';
import {
  forgetHeldFiles,
  guardPaths,
  hasDropIn,
  readFile,
  readHeldFiles,
  readInstalledScript,
  removeLauncher,
  snapshotReader,
  transact,
} from '@mcpctl/store';
import type { Context } from '../context.ts';
import { orWarn } from '../terminal/or-warn.ts';
import { print, tell } from '../terminal/output.ts';
import { launcherSettings } from '../wording/launcher.ts';
import { guardedUser, runAsRoot } from './as-root.ts';
import { UNINSTALL_SCRIPT } from './scripts.ts';

export async function guardUninstall(context: Context): Promise<number> {
  const { launcher, helper, dropIn } = guardPaths(context);
  const hasLauncher = readInstalledScript(launcher) !== undefined;
  const installed = readInstalledScript(helper);
  // Root may remove another user's.
  const hasHelper = installed ? context.uid === 0 || installed.uid === guardedUser(context) : hasDropIn(context);
  if (hasHelper) await runAsRoot(context, UNINSTALL_SCRIPT, [helper, dropIn]);
  removeLauncher(context);
  const { released, isComplete } = await releaseHolds(context);
  if (isComplete) forgetHeldFiles(context);

  const lines = [
    ...[...(hasHelper ? [dropIn, helper] : []), ...(hasLauncher ? [launcher] : [])].map((path) => `Removed ${path}`),
    ...released.map((path) => `Released the holds in ${path}`),
  ];
  print(context, lines.length > 0 ? lines : ['The guard was not installed.']);
  if (hasLauncher) {
    tell(context, [
      '',
      'Take out any of these that you set, or Claude Code may not start there:',
      ...launcherSettings(launcher, context),
    ]);
  }
  return isComplete ? 0 : 1;
}

/** Each file stands alone, so that one that cannot be written keeps no other's holds. */
async function releaseHolds(context: Context): Promise<{ released: string[]; isComplete: boolean }> {
  const reader = snapshotReader(context);
  const paths = new Set([
    holdsFile(reader.inFolder(context.cwd)).path,
    ...readHeldFiles(context).paths,
    ...projectFolders(reader).map((folder) => join(folder, '.claude', 'settings.local.json')),
  ]);
  const released: string[] = [];
  let isComplete = true;
  for (const path of paths) {
    const saved = await orWarn(context, 'some servers stay held.', () =>
      transact(context, () => ({ edits: [releaseAllEdit(readFile('project-settings', path))] })),
    );
    if (saved?.written.length) released.push(path);
    isComplete &&= saved !== undefined;
  }
  return { released, isComplete };
}
