import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { textOf } from '../testing/arbitraries.ts';
import { urlMatcher } from './url-pattern.ts';

const urlMatches = (pattern, address, list) => urlMatcher([[pattern, true]], list)(address).length > 0;

test.each([
  ['*', 'not a url', true],
  ['example.com', 'https://example.com', false],
  ['*://example.com', 'wss://EXAMPLE.com./x', true],
  ['https://*.example.com', 'https://a.b.example.com:8443/x', true],
  ['https://*.example.com', 'https://example.com', false],
  ['https://example.com', 'https://example.com:8443', false],
  ['https://example.com:443', 'https://example.com', true],
  ['http://[::1]:*/*', 'http://[::1]:80/x', true],
  ['https://bücher.example', 'https://xn--bcher-kva.example', true],
  ['https://example.com/a*a', 'https://example.com/a', false],
  ['https://example.com/api', 'https://example.com/api?x=1', false],
])('allow rule %s, for %s: %s', (pattern, url, expected) => {
  expect(urlMatches(pattern, url, 'allow')).toBe(expected);
});

test.each(['/%61pi', '//api', '/api/', '/api?x', '/x/%2e%2e%2fapi', '/api#y'])(
  'a deny rule for /api catches %s',
  (path) => {
    expect(urlMatches('https://example.com/api', `https://example.com${path}`, 'deny')).toBe(true);
  },
);

const text = textOf(
  'https://',
  '*',
  '.',
  '/',
  ':',
  '@',
  '?',
  '#',
  '%2f',
  '%',
  '\\',
  '..',
  'example.com',
  'api',
  '443',
  '[',
  ']',
);

test('whatever a pattern allows, it also denies', () => {
  fc.assert(
    fc.property(text, text, (pattern, url) => {
      const [allows, denies] = (['allow', 'deny'] as const).map((rule) =>
        urlMatches(`https://${pattern}`, `https://${url}`, rule),
      );
      expect(!allows || denies).toBe(true);
    }),
  );
});

test('a wildcard in the host matches nothing outside the host', () => {
  fc.assert(
    fc.property(text, (rest) => {
      const url = `https://${rest}`;
      const isSubdomain = URL.canParse(url) && /\.example\.com\.?$/.test(new URL(url).hostname);
      expect(urlMatches('https://*.example.com', url, 'allow')).toBe(isSubdomain);
    }),
  );
});

test.each(['https://h#.example/*', 'https://*.h#.example', 'https://h#.*/a', 'https://one.example/#/*'])(
  'finds the one match among thousands of patterns like %s',
  (form) => {
    const numbers = Array.from({ length: 3000 }, (_, index) => String(index));
    const matching = urlMatcher(
      numbers.map((number) => [form.replace('#', number), number]),
      'deny',
    );
    const found = numbers.flatMap((number) => [...new Set(matching(form.replace('#', number).replace('*', 'x')))]);
    expect(found).toEqual(numbers);
  },
);
