import type { Host } from './context.ts';

/** Thrown to end quietly, with the exit status that a shell gives for the signal. */
export class Interruption extends Error {
  readonly signal: NodeJS.Signals;

  constructor(signal: NodeJS.Signals = 'SIGINT') {
    super(`Interrupted by ${signal}`);
    this.signal = signal;
  }
}

/** Lets work clean up after itself on a signal, which would otherwise end the process at once. */
export async function interruptibly<Result>(
  host: Host,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const stopCatching = host.onSignal((signal) => controller.abort(new Interruption(signal)));
  try {
    return await work(controller.signal);
  } finally {
    stopCatching();
  }
}
