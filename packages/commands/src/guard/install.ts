import { decide, lacksPin, projectFolders, UserError } from '@mcpctl/core';
import {
  firstClaudeOnPath,
  guardPaths,
  isFolder,
  otherManagedSettings,
  readInstalledScript,
  snapshotReader,
  writeLauncher,
} from '@mcpctl/store';
import type { Context } from '../context.ts';
import { print, styled, tell, warning, type Line } from '../terminal/output.ts';
import { agreesTo, isInteractive } from '../terminal/prompts.ts';
import { launcherSettings } from '../wording/launcher.ts';
import { someOf } from '../wording/phrases.ts';
import { guardedUser, runAsRoot } from './as-root.ts';
import { dropInText, helperScript, INSTALL_SCRIPT, launcherScript } from './scripts.ts';

const MOST_PROJECTS = 10;

export async function guardInstall(context: Context, { system }: { readonly system?: boolean }): Promise<number> {
  print(context, system ? await installHelper(context) : installLauncher(context));
  tell(context, missingPinsWarning(context));
  return 0;
}

function installLauncher(context: Context): Line[] {
  const { launcher } = guardPaths(context);
  writeLauncher(context, launcherScript(context.self, context.platform));
  return [
    `Installed the launcher ${launcher}`,
    '',
    firstClaudeOnPath(context).isLauncher
      ? 'It is first on PATH already. It also guards whatever else you point at it:'
      : 'It guards whatever you point at it:',
    ...launcherSettings(launcher, context),
    '',
    '`mcpctl guard status` says what is covered.',
  ];
}

async function installHelper(context: Context): Promise<Line[]> {
  const uid = guardedUser(context);
  if (uid === undefined || context.platform === 'win32') {
    throw new UserError('--system works on Linux and macOS only.', ['`mcpctl guard install` works here.']);
  }
  const others = otherManagedSettings(context);
  if (others.length > 0) {
    throw new UserError(`Other managed settings exist, and the guard must not replace them: ${others.join(', ')}`, [
      'Nothing was changed. `mcpctl guard install` works beside them.',
    ]);
  }
  const paths = guardPaths(context);
  const owner = readInstalledScript(paths.helper)?.uid ?? uid;
  if (owner !== uid) {
    throw new UserError(`${paths.helper} guards the user with ID ${JSON.stringify(owner)}, and can serve only one.`);
  }

  const files = [paths.helper, helperScript(context.self, uid, paths), paths.dropIn, dropInText(paths.helper)];
  if (context.uid !== 0) await confirmFiles(context, files);
  await runAsRoot(context, INSTALL_SCRIPT, files);
  return [
    `Installed the policy helper ${paths.helper}`,
    `File modified: ${paths.dropIn}`,
    'Claude Code is now guarded however you start it.',
  ];
}

/** `files` holds each path, and then its text. */
async function confirmFiles(context: Context, files: readonly string[]): Promise<void> {
  tell(context, [
    'These two files will be written as root, through sudo.',
    ...files.flatMap((each, index): Line[] =>
      index % 2 === 0 ? ['', [styled('bold', each)]] : each.split('\n').map((line) => `  ${line}`),
    ),
  ]);
  const question = { question: 'Write them?', no: "Don't install", yes: 'Install' };
  if (isInteractive(context) && !(await agreesTo(context, question))) {
    throw new UserError('Nothing was installed.');
  }
}

/** Until a server is pinned, a change to it cannot be noticed. */
function missingPinsWarning(context: Context): Line[] {
  const reader = snapshotReader(context, context);
  const here = reader.inFolder(context.cwd).folders.project;
  const lines = [...new Set([here, ...projectFolders(reader)])].filter(isFolder).flatMap((folder) => {
    const names = decide(reader.inFolder(folder))
      .repositoryServers.filter(lacksPin)
      .map(({ name }) => name);
    return names.length > 0 ? [`  ${folder}: ${someOf(names, 8)}`] : [];
  });
  if (lines.length === 0) return [];
  return [
    '',
    warning('these approvals have no pin yet, so a change before their next start would go unnoticed:'),
    ...lines.slice(0, MOST_PROJECTS),
    ...(lines.length > MOST_PROJECTS ? [`  and those of ${lines.length - MOST_PROJECTS} more projects`] : []),
    '`mcpctl audit --pin` shows and pins them.',
  ];
}
