import { errorCode, errorMessage, isUserError, scrub, stringAt, valueAt, type Redactions } from '@mcpctl/core';
import {
  OAuthError,
  ProtocolError,
  RegistrationRejectedError,
  SdkErrorCode,
  SdkHttpError,
  SseError,
} from '@modelcontextprotocol/client';
import { Failure, tooLarge } from './failure.ts';
import { describeNetworkError } from './network/error-codes.ts';
import { parseJson } from './parse-json.ts';
import { isRedirect } from './remote/http-refusal.ts';

const QUOTE_LENGTH = 300;
/** Far more than is shown, so that a secret which begins in the quote is seen whole. */
const SCRUBBED_LENGTH = 16 * 1024;

export const NOT_MCP = 'the answer is not valid MCP';
export const REDIRECT_RULE = 'redirects are followed only within the origin, and only if they keep the method';
const CAUSES: Readonly<Record<string, string>> = {
  WS_ERR_UNSUPPORTED_MESSAGE_LENGTH: tooLarge().message,
  [SdkErrorCode.ConnectionClosed]: 'the server closed the connection',
  [SdkErrorCode.InvalidResult]: NOT_MCP,
  [SdkErrorCode.ClientHttpUnexpectedContent]: 'the answer is neither JSON nor an event stream',
};

/** One line of bounded length that holds no secret and no expanded value. */
export function describeFailure(error: unknown, redactions: Redactions): string {
  const { message, quote = '', notes } = asFailure(error);
  return [[message, quoteStart(quote, redactions)].filter(Boolean).join(': '), ...notes].join('; ');
}

/**
 * For an error that came out of the network or the MCP client. Its type says nothing about whose fault it is, since a
 * server can make the client throw even a `TypeError`. So pass no error that our own code may have thrown.
 */
export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  const { message, quote, notes } = explain(error);
  return new Failure(message, quote, { cause: error }).noting(...notes);
}

/** The end of a log, fit to print. */
export function quoteEnd(text: string, redactions: Redactions): string {
  const line = scrub(text, redactions);
  return line.length > QUOTE_LENGTH ? `…${line.slice(-QUOTE_LENGTH)}` : line;
}

function quoteStart(text: string, redactions: Redactions): string {
  const wholeWords = text.length > SCRUBBED_LENGTH ? text.slice(0, text.lastIndexOf(' ', SCRUBBED_LENGTH) + 1) : text;
  const line = scrub(wholeWords, redactions);
  return line.length > QUOTE_LENGTH ? `${line.slice(0, QUOTE_LENGTH)}…` : line;
}

function explain(error: unknown): Failure {
  if (isUserError(error)) return new Failure('', error.message);
  const status = error instanceof SdkHttpError ? error.status : error instanceof SseError ? error.code : undefined;
  if (status && isRedirect(status)) return new Failure(`HTTP ${status}: ${REDIRECT_RULE}`);
  if (error instanceof SdkHttpError) {
    return new Failure(`HTTP ${error.status}`, reasonIn(stringAt(error.data, ['text'])));
  }
  if (error instanceof SseError) return new Failure('the server did not open an event stream');
  if (error instanceof ProtocolError) return new Failure(`the server answered with error ${error.code}`, error.message);
  if (error instanceof OAuthError) {
    return new Failure('the authorization server refused', [...new Set([error.code, error.message])].join(', '));
  }
  if (error instanceof RegistrationRejectedError) {
    return new Failure(`the authorization server refused to register us (HTTP ${error.status})`, reasonIn(error.body));
  }
  const cause = valueAt(error, ['cause']);
  if (cause) return asFailure(cause);
  // The system's messages hold hosts and paths, and a parser's hold a cut of its input that masking would miss.
  const code = errorCode(error);
  if (code) return new Failure(CAUSES[code] ?? describeNetworkError(code));
  const isUnreadable = error instanceof SyntaxError || error instanceof RangeError;
  if (isUnreadable || stringAt(error, ['name']) === 'ZodError') return new Failure(NOT_MCP);
  return new Failure('', errorMessage(error));
}

/** What the body of an HTTP error has to say, unless it is a web page. */
function reasonIn(body = ''): string | undefined {
  const json = parseJson(body);
  if (json === undefined) return body.trimStart().startsWith('<') ? undefined : body;
  const paths = [['error', 'message'], ['error_description'], ['message'], ['error']];
  return paths.map((path) => stringAt(json, path)).find(Boolean);
}
