import { expect, test } from '@jest/globals';
import { SdkErrorCode, SdkHttpError } from '@modelcontextprotocol/client';
import { describeFailure, quoteEnd } from './describe-failure.ts';
import { Failure } from './failure.ts';

const SECRET = 'hunter2hunter2';
const redactions = new Map([[SECRET, '${KEY}']]);

test('a system error is told by its code, since its message holds the address', () => {
  const describe = (code: string) => {
    const cause = Object.assign(new Error(`${code} db.internal`), { code });
    return describeFailure(new TypeError('fetch failed', { cause }), redactions);
  };
  expect(describe('ENOTFOUND')).toBe('host not found');
  expect(describe('EMFILE')).toBe('the connection failed (EMFILE)');
});

test.each([
  ['{"error":{"code":1,"message":"No such tenant"}}', 'HTTP 404: No such tenant'],
  ['{"error":"gone","error_description":"It moved"}', 'HTTP 404: It moved'],
  ['{"detail":[]}', 'HTTP 404'],
  ['Not\nfound\n', 'HTTP 404: Not found'],
  ['\n<!doctype html><p>Not found', 'HTTP 404'],
])('an HTTP error with the body %j reads %j', (text, expected) => {
  const error = new SdkHttpError(SdkErrorCode.ClientHttpNotImplemented, '', { status: 404, statusText: '', text });
  expect(describeFailure(error, redactions)).toBe(expected);
});

test('long text is cut only after masking, so that no half of a secret shows', () => {
  const filler = 'x'.repeat(295);
  expect(describeFailure(new Failure('said', `${filler}${SECRET} more`), redactions)).toBe(`said: ${filler}\${KEY…`);
  expect(quoteEnd(`more ${SECRET}${filler}`, redactions)).toBe(`…{KEY}${filler}`);
});

test('text too long to mask is cut between words', () => {
  const quote = `start${' '.repeat(16 * 1024 - 12)}${SECRET} end`;
  expect(describeFailure(new Failure('said', quote), redactions)).toBe('said: start');
});
