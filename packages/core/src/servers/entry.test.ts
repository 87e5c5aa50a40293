import { expect, test } from '@jest/globals';
import { parseEntry } from './entry.ts';

test.each([
  [[], 'the entry must be an object'],
  [{}, '"command" is missing'],
  [{ command: '' }, '"command" must not be empty'],
  [{ command: 'a', args: null }, '"args" must be an array of strings'],
  [{ command: 'a', args: ['b', 1] }, '"args.1" must be a string'],
  [{ command: 'a', env: [] }, '"env" must be an object'],
  [{ command: 'a', env: { constructor: 1 } }, '"env" has a value for "constructor" that is not a string'],
  [{ command: 'a', timeout: 1.5 }, '"timeout" must be a whole number above 0'],
  [{ command: 'a', timeout: 1e20 }, '"timeout" must be a whole number above 0'],
  [{ type: 'http', url: 'u', tools: ['*'] }, '"tools.0" must be an object'],
  [{ type: 'sse', url: 'u', tools: [{}] }, '"tools.0.name" is missing'],
  [{ type: null, command: 'a' }, '"type" must be "stdio", "http", "sse" or "ws"'],
  [{ type: 'sse' }, '"url" is missing'],
  [
    { type: 'http', url: 'u', oauth: { authServerMetadataUrl: 'http://a' } },
    '"oauth.authServerMetadataUrl" must be an https URL',
  ],
])('%j is invalid: %s', (raw, problem) => {
  expect(parseEntry(raw)).toEqual({ problem });
});

test('request_timeout_ms stands in for a missing timeout, up to five minutes', () => {
  const timeoutOf = (fields: object) => parseEntry({ type: 'http', url: 'u', ...fields }).entry?.timeout;
  expect([timeoutOf({ request_timeout_ms: 1e6 }), timeoutOf({ request_timeout_ms: 5, timeout: 7 })]).toEqual([
    300_000, 7,
  ]);
});
