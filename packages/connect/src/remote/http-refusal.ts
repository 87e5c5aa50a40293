import type { extractWWWAuthenticateParams } from '@modelcontextprotocol/client';
import { Failure } from '../failure.ts';

/** What a `WWW-Authenticate` header asks for. */
export type Challenge = ReturnType<typeof extractWWWAuthenticateParams>;

export class HttpRefusal extends Failure {
  readonly status: number;
  readonly challenge: Challenge;

  constructor(status: number, challenge: Challenge = {}) {
    super(`HTTP ${status}`);
    this.status = status;
    this.challenge = challenge;
  }
}

export function deniesAccess(status: number): boolean {
  return status === 401 || status === 403;
}

/** The error, if it is a 401 or a 403. */
export function asDenial(error: unknown): HttpRefusal | undefined {
  return error instanceof HttpRefusal && deniesAccess(error.status) ? error : undefined;
}
