import { MAX_MESSAGE_BYTES } from './limits.ts';

/** A reason in our own words, safe to print. What the other side said is kept apart, to be scrubbed. */
export class Failure extends Error {
  readonly quote: string | undefined;

  constructor(message: string, quote?: string) {
    super(message);
    this.quote = quote;
  }
}

/** Ends a handshake at once, for a reason that the client would swallow or blur. */
export type Fail = (error: unknown) => void;

export function tooLarge(): Failure {
  return new Failure(`the server sent a message of more than ${MAX_MESSAGE_BYTES / 2 ** 20} MiB`);
}
