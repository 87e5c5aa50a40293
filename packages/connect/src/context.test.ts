import { expect, test } from '@jest/globals';
import { contextFrom } from './context.ts';

test.each([
  [undefined, undefined, 30_000],
  [undefined, '1500', 1500],
  [200, '1500', 200],
  [undefined, 'soon', 30_000],
  [undefined, '0', 30_000],
  [undefined, '99999999999', 2 ** 31 - 1],
])('a time limit of %s with MCP_TIMEOUT=%s is %d', (timeoutMs, MCP_TIMEOUT, expected) => {
  const { signal } = new AbortController();
  expect(contextFrom({ env: { MCP_TIMEOUT }, platform: 'linux', signal, timeoutMs }).timeoutMs).toBe(expected);
});
