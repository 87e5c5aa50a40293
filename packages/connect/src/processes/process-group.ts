import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import type { Environment } from '@mcpctl/core';
import { endGroup } from './end-group.ts';
import { spawnerFor } from './spawner.ts';
import { keepTail } from './stream-tail.ts';

export interface Program {
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Environment;
  readonly cwd: string;
  /** Whether `command` is a line for the shell. Default: false. */
  readonly shell?: boolean;
}

/** A process, together with all that it forks. */
export interface ProcessGroup extends Pick<ChildProcessWithoutNullStreams, 'pid' | 'stdin' | 'stdout' | 'stderr'> {
  /** Settles once the process has exited and its output is read. */
  readonly ended: Promise<Ending>;
  readonly stderrTail: () => string;
  /** Ends every process of the group. */
  stop(): Promise<void>;
}

export interface Ending {
  readonly code: number | null;
  readonly signal: NodeJS.Signals | null;
}

/** A forked process can hold the pipes open for ever, so their end is awaited only this long after the exit. */
const DRAIN_MS = 100;

/** Rejects with the system's error if the program cannot be started. */
export async function startProcessGroup(program: Program, platform: NodeJS.Platform): Promise<ProcessGroup> {
  const { command, args, env, cwd, shell } = program;
  const spawn = await spawnerFor(platform);
  const options = { env, cwd, shell, detached: platform !== 'win32', windowsHide: true };
  const child = spawn(command, args, options) as ChildProcessWithoutNullStreams;
  await once(child, 'spawn');

  const { pid, stdin, stdout, stderr } = child;
  // A broken pipe only means that the process has gone, which `ended` reports.
  stdin.on('error', () => {});
  const ended = new Promise<Ending>((resolve) => {
    const end = (): void => resolve({ code: child.exitCode, signal: child.signalCode });
    // On Windows, cross-spawn reports a missing command as an error in place of the exit.
    child.on('error', end).on('close', end);
    child.on('exit', () => setTimeout(() => setImmediate(end), DRAIN_MS).unref());
  });
  async function stop(): Promise<void> {
    await endGroup(child, platform, env);
    for (const stream of [stdin, stdout, stderr]) stream.destroy();
  }
  let stopping: Promise<void> | undefined;
  return { pid, stdin, stdout, stderr, ended, stderrTail: keepTail(stderr), stop: () => (stopping ??= stop()) };
}

export function describeEnding({ code, signal }: Ending): string {
  return signal ? `was ended by ${signal}` : `exited with status ${code}`;
}
