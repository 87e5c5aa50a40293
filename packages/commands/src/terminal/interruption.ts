import type { Host } from '../context.ts';

/** Thrown to end quietly, with the exit status that a shell gives for the signal. */
export class Interruption extends Error {
  override readonly name = 'Interruption';
  readonly signal: NodeJS.Signals;

  constructor(signal: NodeJS.Signals = 'SIGINT') {
    super(`Interrupted by ${signal}`);
    this.signal = signal;
  }
}

/** Goes by name, because each command's bundle has its own copy of the class. */
export function isInterruption(error: unknown): error is Interruption {
  return error instanceof Error && error.name === 'Interruption';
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
