import { expect, test } from '@jest/globals';
import type { TokenStorage } from '@mcpctl/core';
import { signIn } from './sign-in.ts';

test('a bug surfaces as itself, and not as a failed sign-in', async () => {
  const bug = new TypeError('undefined is not a function');
  const tokens = { read: () => undefined, hasRoomFor: () => Promise.reject(bug) } as unknown as TokenStorage;
  const launch = { type: 'http', name: 'docs', url: '', headers: {}, redactions: new Map() } as const;
  const { signal } = new AbortController();
  const options = { env: {}, platform: 'linux', signal, opensBrowser: false, present: () => {} } as const;
  await expect(signIn(launch, tokens, options)).rejects.toBe(bug);
});
