import { constants } from 'node:os';

/** What a shell reports for a process that a signal ended. */
export function exitStatusFor(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}
