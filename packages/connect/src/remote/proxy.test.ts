import { expect, test } from '@jest/globals';
import { proxyFor } from './proxy.ts';

const hostFor = (url: string, env: Record<string, string>) => proxyFor(new URL(url), env)?.host;

test.each(['http', 'https', 'ws', 'wss'])('the first variable that is set applies to %s', (scheme) => {
  const url = `${scheme}://example.com`;
  expect(hostFor(url, {})).toBeUndefined();
  expect(hostFor(url, { HTTP_PROXY: 'http://a:1', HTTPS_PROXY: '' })).toBe('a:1');
  expect(hostFor(url, { http_proxy: 'http://a:1', HTTPS_PROXY: 'b:2' })).toBe('b:2');
  expect(hostFor(url, { https_proxy: 'http://a:1', HTTPS_PROXY: 'b:2' })).toBe('a:1');
});

test.each([
  ['*', 'https://example.com', true],
  ['other.org, Example.com', 'https://example.com', true],
  ['example.com', 'https://api.example.com', true],
  ['.example.com', 'https://example.com', true],
  ['*.example.com', 'https://api.example.com', true],
  ['example.com:443', 'https://example.com', true],
  ['::1', 'http://[::1]:3000', true],
  ['example.com', 'https://badexample.com', false],
  ['example.com:8080', 'https://example.com', false],
  [',', 'https://example.com.', false],
])('NO_PROXY=%s exempts %s: %s', (NO_PROXY, url, isExempt) => {
  expect(hostFor(url, { HTTPS_PROXY: 'proxy:1', NO_PROXY })).toBe(isExempt ? undefined : 'proxy:1');
});

test('a proxy of another kind is refused by the name of its variable, not gone around', () => {
  expect(() => hostFor('https://example.com', { https_proxy: 'socks5://ada:secret@proxy' })).toThrow(
    /^https_proxy is not an http or https URL$/,
  );
});
