import { dirname } from 'node:path';
import {
  firstClaudeOnPath,
  guardPaths,
  hasDropIn,
  otherManagedSettings,
  readInstalledScript,
  type InstalledScript,
} from '@mcpctl/store';
import type { Context } from '../context.ts';
import { print, styled, type Line } from '../terminal/output.ts';
import { pathLine } from '../wording/launcher.ts';
import { guardedUser } from './as-root.ts';

export function guardStatus(context: Context): number {
  const { launcher, helper } = guardPaths(context);
  const installed = readInstalledScript(launcher);
  const launcherFault = installed
    ? missingMcpctl(installed, 'guard install')
    : 'It is not installed. Run `mcpctl guard install`.';
  const pathFault = launcherFault ?? pathObstacle(context, launcher);
  const helperFault = helperObstacle(context, readInstalledScript(helper));
  const way = (name: string, covered: string | undefined): Line =>
    covered ? [styled('green', '✔'), ` ${name}: ${covered}`] : [styled('red', '✘'), ` ${name}: not covered`];
  const byHelper = helperFault ? undefined : 'covered by the policy helper';
  print(context, [
    way('`claude` in a terminal or a script', byHelper ?? (pathFault ? undefined : 'covered by the launcher')),
    byHelper || launcherFault
      ? way('Editors and the Agent SDK', byHelper)
      : [styled('yellow', '?'), ' Editors and the Agent SDK: covered where you have pointed them at the launcher'],
    way('Any other way, such as by its full path', byHelper),
    '',
    `Launcher       ${launcher}`,
    `               ${pathFault ?? 'It is in place, and first on PATH.'}`,
    `Policy helper  ${helper}`,
    `               ${helperFault ?? 'It is in place.'}`,
  ]);
  return pathFault && helperFault ? 1 : 0;
}

function missingMcpctl({ command, isCommandThere }: InstalledScript, remedy: string): string | undefined {
  return isCommandThere
    ? undefined
    : `The mcpctl that it starts is missing (${command.join(' ')}). Run \`mcpctl ${remedy}\` again.`;
}

function pathObstacle(context: Context, launcher: string): string | undefined {
  const { path, isLauncher } = firstClaudeOnPath(context);
  if (isLauncher) return undefined;
  const obstacle = path === undefined ? 'It is not on PATH' : `${path} comes before it on PATH`;
  return `${obstacle}. End your shell's profile with: ${pathLine(dirname(launcher), context)}`;
}

function helperObstacle(context: Context, installed: InstalledScript | undefined): string | undefined {
  if (context.platform === 'win32') return 'It is not available on Windows.';
  const others = otherManagedSettings(context).join(', ');
  if (others !== '') {
    return `It ${installed ? 'stands aside for' : 'cannot be installed beside'} other managed settings: ${others}`;
  }
  if (!installed || !hasDropIn(context)) return 'It is not installed. `mcpctl guard install --system` needs root.';
  if (installed.uid !== guardedUser(context)) return 'It guards another user.';
  return missingMcpctl(installed, 'guard install --system');
}
