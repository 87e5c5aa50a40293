import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { scrub, withSecrets } from './scrub.ts';
import { textOf } from '../testing/arbitraries.ts';

test.each([
  ['an expanded value', 'no host example.test', 'no host ${HOST}'],
  ['a short value, only as a whole word', 'region eu is not neutral', 'region ${REGION} is not neutral'],
  ['a secret, also when encoded', 'got p@ss word and p%40ss%20word', 'got [REDACTED] and [REDACTED]'],
  ['the token of a header, quoted alone', 'bad token 0123456789', 'bad token [REDACTED]'],
  ['an unknown secret with a telling name', 'DB_PASSWORD=hunter2 failed', 'DB_PASSWORD=[REDACTED] failed'],
  ['colours and line breaks', '\u001b[31mred\u001b[0m\r\n  next', 'red next'],
])('replaces %s', (_, text, expected) => {
  const expansions = new Map([
    ['example.test', '${HOST}'],
    ['eu', '${REGION}'],
  ]);
  expect(scrub(text, withSecrets(expansions, ['p@ss word', 'Bearer 0123456789']))).toBe(expected);
});

test('a known secret never survives, and nor does a control character', () => {
  const noise = textOf('\u001b[', '\u001b]', 'm', '\n', 'token=', '"', ' ', '\u202e', '\u0007');
  fc.assert(
    fc.property(noise, fc.stringMatching(/^s3[\w$.*+?()[\]\\|^-]{4,20}$/), noise, (before, secret, after) => {
      const scrubbed = scrub(before + secret + after, withSecrets(new Map(), [secret]));
      expect(scrubbed).not.toContain(secret);
      expect(scrubbed).not.toMatch(/[\p{Cc}\p{Cf}]/u);
    }),
  );
});
