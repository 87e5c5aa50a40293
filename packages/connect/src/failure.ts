import { MAX_MESSAGE_BYTES } from './limits.ts';

/**
 * What a server, the network or the user's settings did wrong, in our own words, which are safe to print. What the
 * other side said is kept apart, to be scrubbed. Errors become failures where they enter our code, so in a health check
 * any other error is a bug.
 */
export class Failure extends Error {
  readonly quote: string | undefined;
  /** Circumstances and remedies, in our own words, added by whoever knows them. */
  readonly notes: string[] = [];

  constructor(message: string, quote?: string, options?: ErrorOptions) {
    super(message, options);
    this.quote = quote;
  }

  noting(...notes: readonly string[]): this {
    this.notes.push(...notes.filter((note) => !this.notes.includes(note)));
    return this;
  }
}

/** Ends a handshake at once, with a failure or a bug that the client would swallow or blur. */
export type Fail = (error: unknown) => void;

export function tooLarge(what = 'a message'): Failure {
  return new Failure(`the server sent ${what} of more than ${MAX_MESSAGE_BYTES / 2 ** 20} MiB`);
}
