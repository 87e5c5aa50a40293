import { execFile, type ChildProcessWithoutNullStreams as Child } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { kill } from 'node:process';
import type { Environment } from '@mcpctl/core';
import { windowsProgram } from './windows-program.ts';

/** Each signal, and the milliseconds that the group then has to go. */
const ESCALATION = [
  ['SIGINT', 250],
  ['SIGTERM', 750],
  ['SIGKILL', 250],
] as const;
const POLL_MS = 10;

/** Ends a process and all that it forked, and waits until they are gone. */
export async function endGroup(leader: Child, platform: NodeJS.Platform, env: Environment): Promise<void> {
  if (platform === 'win32') return endTree(leader, env);
  leader.stdin.end();
  for (const [signal, graceMs] of ESCALATION) {
    if (!signalGroup(leader, signal)) return;
    for (const limit = Date.now() + graceMs; Date.now() < limit;) {
      await pause(leader);
      if (!signalGroup(leader, 0) || (platform === 'linux' && holdsOnlyZombies(leader))) return;
    }
  }
}

/** Says whether anyone was there to be signalled. */
function signalGroup({ pid }: Child, signal: NodeJS.Signals | 0): boolean {
  try {
    return pid !== undefined && kill(-pid, signal);
  } catch {
    return false;
  }
}

/** Only the leader's exit is announced, and that is usually the last. For the others we have to look again. */
function pause(leader: Child): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(wake, POLL_MS);
    leader.on('exit', wake);
    function wake(): void {
      clearTimeout(timer);
      leader.off('exit', wake);
      resolve();
    }
  });
}

/** In a container, orphans such as the child of `npx` are collected late or never, and stay in their group till then. */
function holdsOnlyZombies({ pid, stderr }: Child): boolean {
  // While the pipe is open someone is alive, and the search can be spared.
  if (!stderr.closed) return false;
  const living = new RegExp(String.raw`\) [^Z] \d+ ${pid} [^)]*$`);
  try {
    return !readdirSync('/proc').some((entry) => /^\d+$/.test(entry) && living.test(statusOf(entry)));
  } catch {
    return false;
  }
}

/** `PID (NAME) STATE PARENT GROUP …`, or nothing for a process that has just gone. */
function statusOf(pid: string): string {
  try {
    return readFileSync(`/proc/${pid}/stat`, 'latin1');
  } catch {
    return '';
  }
}

/** Windows has no process groups. */
async function endTree({ pid, exitCode }: Child, env: Environment): Promise<void> {
  if (exitCode !== null) return;
  const args = ['/pid', String(pid), '/t', '/f'];
  await new Promise((resolve) => execFile(windowsProgram('taskkill.exe', env), args, { env }, resolve));
}
