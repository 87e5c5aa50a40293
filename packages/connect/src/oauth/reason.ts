import { isUserError, type Redactions } from '@mcpctl/core';
import { OAuthError, RegistrationRejectedError } from '@modelcontextprotocol/client';
import { describeFailure } from '../describe-failure.ts';
import { Failure } from '../failure.ts';

/** Why a step of OAuth failed, fit to print. A bug of ours is thrown on, so that no server gets the blame. */
export function reasonFor(error: unknown, redactions: Redactions): string {
  if (!isExpected(error)) throw error;
  return describeFailure(error, redactions);
}

export function isExpected(error: unknown): boolean {
  const isOfNetwork = error instanceof TypeError && error.cause !== undefined;
  const isRefusal = error instanceof OAuthError || error instanceof RegistrationRejectedError;
  return isOfNetwork || isRefusal || error instanceof Failure || isUserError(error);
}
