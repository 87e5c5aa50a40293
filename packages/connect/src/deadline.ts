import { Failure } from './failure.ts';

/** A time limit that several steps can share. */
export interface Deadline {
  readonly lengthMs: number;
  readonly endsAt: number;
}

export class Timeout extends Failure {}

export function deadlineIn(lengthMs: number): Deadline {
  return { lengthMs, endsAt: Date.now() + lengthMs };
}

/**
 * Waits for `work` until the deadline or until one of `signals` aborts. The signal given to `work` then aborts too,
 * but the wait does not depend on it being heeded.
 */
export async function within<Result>(
  { lengthMs, endsAt }: Deadline,
  signals: readonly AbortSignal[],
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  for (const signal of signals) signal.throwIfAborted();
  const scope = new AbortController();
  const abort = (): void => scope.abort(signals.find(({ aborted }) => aborted)?.reason);
  const timer = setTimeout(() => scope.abort(new Timeout(`no answer within ${lengthMs} ms`)), endsAt - Date.now());
  for (const signal of signals) signal.addEventListener('abort', abort);
  try {
    return await Promise.race([rejection(scope.signal), work(scope.signal)]);
  } finally {
    clearTimeout(timer);
    for (const signal of signals) signal.removeEventListener('abort', abort);
  }
}

/** Rejects when the signal aborts, with its reason. */
function rejection(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
}
