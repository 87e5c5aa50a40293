import { expect, jest, test } from '@jest/globals';
import type { RemoteLaunch, TokenStorage } from '@mcpctl/core';
import { checkServers } from './check-servers.ts';

const remote = (url: string): RemoteLaunch => ({ type: 'http', name: 'docs', url, headers: {}, redactions: new Map() });

test('reports each result with its index, and returns them in the order given', async () => {
  const onResult = jest.fn();
  const { signal } = new AbortController();
  const checks = [{ launch: remote('nonsense') }, { launch: remote('ftp://127.0.0.1') }];
  const results = await checkServers(checks, { env: {}, platform: 'linux', signal, onResult });
  expect(results).toEqual([
    { state: 'failed', detail: 'the URL is not valid' },
    { state: 'failed', detail: 'the URL must start with http:// or https://' },
  ]);
  expect(onResult.mock.calls).toEqual(expect.arrayContaining([...results.entries()]));
});

test('after an abort it begins no check, and rejects with the reason', async () => {
  const read = jest.fn();
  const check = { launch: remote('http://127.0.0.1:1'), tokens: { read } as unknown as TokenStorage };
  const checking = checkServers([check], { env: {}, platform: 'linux', signal: AbortSignal.abort('stop') });
  await expect(checking).rejects.toBe('stop');
  expect(read).not.toHaveBeenCalled();
});
