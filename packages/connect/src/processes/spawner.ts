import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { errorCode, valueAt } from '@mcpctl/core';

type Spawn = (command: string, args: readonly string[], options: SpawnOptions) => ChildProcess;

const START_FAILURES: Readonly<Record<string, string>> = {
  ENOENT: 'command not found',
  ENOTDIR: 'command not found',
  EACCES: 'the command is not executable',
  E2BIG: 'the arguments and environment are too long',
  ERR_INVALID_ARG_VALUE: 'the command is empty, or it, an argument or a variable holds a NUL character',
};

export async function spawnerFor(platform: NodeJS.Platform): Promise<Spawn> {
  return platform === 'win32' ? (await import('./windows-spawn.ts')).spawn : spawn;
}

/** Whether the system, or Node on its behalf, refused to start a program. */
export function isStartFailure(error: unknown): boolean {
  return valueAt(error, ['errno']) !== undefined || Object.hasOwn(START_FAILURES, errorCode(error) ?? '');
}

/** Goes by the code alone, because Node's message quotes the expanded command line. */
export function describeStartFailure(error: unknown): string {
  const code = errorCode(error) ?? 'no error code';
  return START_FAILURES[code] ?? `the command could not be started (${code})`;
}
