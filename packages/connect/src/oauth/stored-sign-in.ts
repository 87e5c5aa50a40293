import {
  isUserError,
  withSecrets,
  type Redactions,
  type SignIn,
  type TokenStorage,
  type UserError,
} from '@mcpctl/core';
import type { ConnectContext } from '../context.ts';
import type { Endpoint } from '../remote/endpoint.ts';
import type { Challenge } from '../remote/http-refusal.ts';
import { redacting } from './records.ts';
import { refreshSignIn } from './refresh.ts';
import { reasonFor } from './reason.ts';

const REFRESH_AHEAD_MS = 5 * 60 * 1000;

/** A server's sign-in for the length of one health check. */
export class StoredSignIn {
  /** The endpoint's, and every token seen so far. */
  redactions: Redactions;
  /** Why the store could not be used. That matters only if the server turns out to want a token. */
  storeError?: UserError;

  readonly #endpoint: Endpoint;
  readonly #tokens: TokenStorage | undefined;
  readonly #context: ConnectContext;
  #record?: SignIn;
  #hasRefreshed = false;
  #lastReason?: string;

  constructor(endpoint: Endpoint, tokens: TokenStorage | undefined, context: ConnectContext) {
    this.redactions = endpoint.redactions;
    this.#endpoint = endpoint;
    this.#tokens = tokens;
    this.#context = context;
    try {
      this.#adopt(tokens?.read());
    } catch (error) {
      if (!isUserError(error)) throw error;
      this.storeError = error;
    }
  }

  get accessToken(): string | undefined {
    return this.#record?.accessToken;
  }

  get expiresSoon(): boolean {
    return (this.#record?.expiresAt ?? Infinity) - Date.now() < REFRESH_AHEAD_MS;
  }

  /** Says whether there is a new token to try. Once a refresh has been answered, no second one is made. */
  async refresh(challenge: Challenge = {}): Promise<boolean> {
    const stale = this.#record;
    if (this.#hasRefreshed || this.storeError || !this.#tokens || !stale?.accessToken || !stale.refreshToken) {
      return false;
    }
    try {
      this.#adopt(await refreshSignIn(stale, challenge, this.#endpoint, this.#tokens, this.#context));
    } catch (error) {
      this.#context.signal.throwIfAborted();
      // The old token is then the best there is. The authorization server may recover by itself, but the store will not.
      if (isUserError(error)) this.storeError = error;
      this.#warnOf(error, this.#tokens);
    }
    this.#hasRefreshed = this.accessToken !== stale.accessToken;
    return this.#hasRefreshed && Boolean(this.accessToken);
  }

  #warnOf(error: unknown, tokens: TokenStorage): void {
    const reason = isUserError(error)
      ? `. ${error.message}`
      : `: ${reasonFor(error, withSecrets(this.redactions, [tokens.configuredSecret()]))}`;
    if (reason !== this.#lastReason) {
      this.#context.onWarning?.(`the sign-in to "${this.#endpoint.name}" was not renewed${reason}`);
    }
    this.#lastReason = reason;
  }

  #adopt(record: SignIn | undefined): void {
    this.#record = record;
    this.redactions = redacting(this.redactions, record);
  }
}
