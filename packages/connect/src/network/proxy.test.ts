import { expect, test } from '@jest/globals';
import { proxyFor } from './proxy.ts';

const hostFor = (url: string, env: Record<string, string>) => proxyFor(new URL(url), env)?.url.host;

test.each(['http', 'https', 'ws', 'wss'])('the first variable that is set applies to %s', (scheme) => {
  const url = `${scheme}://example.com`;
  expect(hostFor(url, {})).toBeUndefined();
  expect(hostFor(url, { HTTP_PROXY: 'http://a:1', HTTPS_PROXY: '' })).toBe('a:1');
  expect(hostFor(url, { http_proxy: 'http://a:1', HTTPS_PROXY: 'b:2' })).toBe('b:2');
  expect(hostFor(url, { ALL_PROXY: 'a:1' })).toBe('a:1');
  expect(hostFor(url, { all_proxy: 'a:1', HTTP_PROXY: 'b:2' })).toBe('b:2');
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
  ['10.0.0.0/8', 'http://10.1.2.3:3000', true],
  ['fd00::/8', 'http://[fd12::1]', true],
  ['10.0.0.0/8', 'http://11.0.0.1', false],
  ['10.0.0.0/8', 'http://example.com', false],
  ['10.0.0.0/99,10.0.0.0/,/8,::/0', 'http://10.0.0.1', false],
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

test('a SOCKS proxy in ALL_PROXY is for other programs', () => {
  expect(hostFor('https://example.com', { ALL_PROXY: 'socks5://proxy' })).toBeUndefined();
});

test.each(['ada:12/34', 'ada:12#34', 'ada:100%'])('the login %s is refused, and no part of it is shown', (login) => {
  expect(() => hostFor('https://example.com', { HTTP_PROXY: `http://${login}@proxy` })).toThrow(
    /^the login in HTTP_PROXY must be percent-encoded$/,
  );
});
