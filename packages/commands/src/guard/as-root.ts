import { runInForeground } from '@mcpctl/connect/foreground';
import { UserError } from '@mcpctl/core';
import { findProgram } from '@mcpctl/store';
import type { Context } from '../context.ts';

const SHELL = '/bin/sh';

/** The user whom the guard is for, also under `sudo mcpctl …`. */
export function guardedUser({ uid, env }: Context): number | undefined {
  return uid === 0 && /^\d+$/.test(env.SUDO_UID ?? '') ? Number(env.SUDO_UID) : uid;
}

/** Runs a shell script as root, through `sudo` unless we are root already. */
export async function runAsRoot(context: Context, script: string, args: readonly string[]): Promise<void> {
  const { env, cwd, platform, onSignal, managedFolder, uid } = context;
  const [command, ...words] = uid === 0 ? [SHELL] : [findProgram('sudo', env), SHELL];
  if (command === undefined) {
    throw new UserError(`Only root can write to ${managedFolder}, and there is no \`sudo\` on PATH.`);
  }
  const exit = await runInForeground({
    command,
    args: [...words, '-c', script, 'sh', ...args],
    env,
    cwd,
    platform,
    onSignal,
  });
  if ('signal' in exit || exit.code !== 0) throw new UserError(`${command} failed, so ${managedFolder} is as it was.`);
}
