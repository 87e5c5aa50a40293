import { expect, test } from '@jest/globals';
import { UserError } from '@mcpctl/core';
import { failureLines } from './failure.ts';

const said = (error: unknown) =>
  failureLines(error)
    .map((line) =>
      [line]
        .flat()
        .map((span) => (typeof span === 'string' ? span : span.text))
        .join(''),
    )
    .join('\n');

test('an expected failure is its message and details, masked', () => {
  expect(said(new UserError('Cannot add "API_KEY=abc".', ['See https://u:abc@host.']))).toBe(
    'error: Cannot add "API_KEY=[REDACTED]".\n  See https://u:[REDACTED]@host.',
  );
});

test('a bug says that it is one, with the versions and the masked stack', () => {
  const text = said(new TypeError('cannot parse https://host/?token=hunter2'));
  expect(text).toMatch(/bug in mcpctl.*\n {2}mcpctl \d+\.\d+\.\d+, Node \d[^]*TypeError[^]*at .*failure\.test\.ts/);
  expect(text).not.toContain('hunter2');
});

test.each([undefined, 'text'])('throwing %j is a bug too', (thrown) => {
  expect(said(thrown)).toContain('bug in mcpctl');
});
