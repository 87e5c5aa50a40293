import type { ChildProcess } from 'node:child_process';
import { UserError, type Environment } from '@mcpctl/core';
import { startSignalWitness } from './processes/signal-witness.ts';
import { describeStartFailure, spawnerFor } from './processes/spawner.ts';

const OUTPUT_TIMEOUT_MS = 10_000;

export interface ForegroundOptions {
  /** An absolute path. */
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Environment;
  readonly cwd: string;
  readonly platform: NodeJS.Platform;
  /** Subscribes to SIGINT, SIGTERM, SIGHUP and SIGQUIT, and returns the way to stop. */
  readonly onSignal: (handler: (signal: NodeJS.Signals) => void) => () => void;
}

export type Exit = { readonly code: number } | { readonly signal: NodeJS.Signals };

/** Runs a program in our place: it has our streams, and gets each of our signals exactly once. */
export async function runInForeground(options: ForegroundOptions): Promise<Exit> {
  const { command, args, env, cwd, platform, onSignal } = options;
  const spawn = await spawnerFor(platform);
  let child: ChildProcess | undefined;
  // On Windows every signal comes from the console, which tells the child too.
  const stopRelaying = platform === 'win32' ? onSignal(() => {}) : relaySignals(onSignal, (name) => child?.kill(name));
  try {
    return await new Promise<Exit>((resolve, reject) => {
      child = spawn(command, args, { env, cwd, stdio: 'inherit' });
      child.on('error', reject).on('exit', (code, signal) => resolve(signal ? { signal } : { code: code ?? 1 }));
    });
  } catch (error) {
    throw new UserError(`Cannot run ${command}: ${describeStartFailure(error)}.`);
  } finally {
    stopRelaying();
  }
}

/** What a short-lived program prints on stdout. Empty if it cannot be started. */
export async function outputOf({
  command,
  args,
  env,
  cwd,
  platform,
}: Omit<ForegroundOptions, 'onSignal'>): Promise<string> {
  const spawn = await spawnerFor(platform);
  const child = spawn(command, args, {
    env,
    cwd,
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: OUTPUT_TIMEOUT_MS,
    killSignal: 'SIGKILL',
  });
  let output = '';
  child.stdout?.setEncoding('utf8').on('data', (text: string) => (output += text));
  await new Promise((resolve) => child.on('error', resolve).on('close', resolve));
  return output;
}

/**
 * Waits for a program that must not be cut short. It has no time limit and none of our streams, and it is outside our
 * process group, so that it outlives a Ctrl-C, and us.
 */
export async function runDetached({
  command,
  args,
  env,
  cwd,
  platform,
}: Omit<ForegroundOptions, 'onSignal'>): Promise<void> {
  const spawn = await spawnerFor(platform);
  const child = spawn(command, args, { env, cwd, stdio: 'ignore', detached: true });
  await new Promise((resolve) => child.on('error', resolve).on('exit', resolve));
}

/** Passes on the signals that were sent to us alone. The child is in our process group, and has had the others. */
function relaySignals(onSignal: ForegroundOptions['onSignal'], send: (signal: NodeJS.Signals) => void): () => void {
  let witness = startSignalWitness();
  const unsubscribe = onSignal((signal) => {
    void witness.sawSignal().then((reachedGroup) => reachedGroup || send(signal));
    witness = startSignalWitness();
  });
  return () => {
    unsubscribe();
    witness.dismiss();
  };
}
