import { describe, expect, jest, test } from '@jest/globals';
import type { Launch, RemoteLaunch, TokenStorage } from '@mcpctl/core';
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

describe('a bug of ours is thrown on, and not blamed on the server', () => {
  const bug = new TypeError('a bug');
  const options = { env: {}, platform: 'linux', signal: new AbortController().signal } as const;
  const program = { command: process.execPath, args: ['-e', ''], cwd: '/', env: {} };
  const failingOn = <Base extends object>(key: string, base: Base): Base =>
    Object.defineProperty({ ...base }, key, {
      enumerable: true,
      get: () => {
        throw bug;
      },
    });

  test.each<[string, Launch]>([
    ['starting a server', failingOn('cwd', { type: 'stdio', name: 'a', ...program, redactions: new Map() })],
    ['preparing a request', failingOn('headers', remote('https://127.0.0.1:1'))],
    ['running a helper', { ...remote('https://127.0.0.1:1'), headersHelper: failingOn('cwd', program) }],
  ])('in %s', async (_, launch) => {
    await expect(checkServers([{ launch }], options)).rejects.toBe(bug);
  });

  test.each(['http', 'sse', 'ws'] as const)('in what the client calls for %s', async (type) => {
    const launch = { ...remote('https://127.0.0.1:1'), type };
    const env = failingOn('CLAUDE_CODE_CERT_STORE', {});
    await expect(checkServers([{ launch }], { ...options, env })).rejects.toBe(bug);
  });

  test('only once the other servers have ended', async () => {
    const onResult = jest.fn();
    const sleeper = { ...program, args: ['-e', 'setInterval(() => {}, 1000)'] };
    const checks: { launch: Launch }[] = [
      { launch: failingOn('headers', remote('https://127.0.0.1:1')) },
      { launch: { type: 'stdio', name: 'b', ...sleeper, redactions: new Map() } },
    ];
    await expect(checkServers(checks, { ...options, timeoutMs: 200, onResult })).rejects.toBe(bug);
    expect(onResult.mock.calls).toEqual([[1, expect.objectContaining({ state: 'failed' })]]);
  });
});
