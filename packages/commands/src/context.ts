import type { Machine, SnapshotOptions } from '@mcpctl/store';

export type OutputStream = 'stdout' | 'stderr';

/** The process, as far as a command may know it. */
export interface Host extends Machine {
  /** The words that start this mcpctl, with absolute paths. */
  readonly self: readonly string[];
  /** Absent on Windows. */
  readonly uid?: number;
  write(stream: OutputStream, text: string): void;
  isTerminal(stream: 'stdin' | OutputStream): boolean;
  /** Slow to set up, so only for prompts and for reading stdin. */
  streams(): { stdin: NodeJS.ReadStream; stdout: NodeJS.WriteStream; stderr: NodeJS.WriteStream };
  /** Catches SIGINT, SIGTERM, SIGHUP and SIGQUIT until the function that it returns is called. */
  readonly onSignal: (handler: (signal: NodeJS.Signals) => void) => () => void;
}

/** The host, and the flags that every command takes. */
export interface Context extends Host, SnapshotOptions {}

/** An exit status, or the signal to end with. */
export type Outcome = number | NodeJS.Signals;
