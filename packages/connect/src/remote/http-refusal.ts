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

/** A redirect that was not followed. The login, query and fragment of its target may be secret, and are left out. */
export function refusedRedirect(status: number, location: string, from: string | URL, rule: string): Failure {
  if (!URL.canParse(location, String(from))) return new Failure(`HTTP ${status}: the redirect's target is not a URL`);
  const { protocol, host, pathname } = new URL(location, from);
  return new Failure(`HTTP ${status}`, `redirected to ${protocol}//${host}${pathname}`).noting(rule);
}

export function isRedirect(status: number): boolean {
  return status >= 300 && status < 400;
}

export function deniesAccess(status: number): boolean {
  return status === 401 || status === 403;
}

/** The error, if it is a 401 or a 403. */
export function asDenial(error: unknown): HttpRefusal | undefined {
  return error instanceof HttpRefusal && deniesAccess(error.status) ? error : undefined;
}
