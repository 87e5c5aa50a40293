import { expect, test } from '@jest/globals';
import { versionFrom } from './npm-versions.ts';

const matches = (latest: string, ...versions: string[]) =>
  versions.map((text) => ({
    version: text.replace('!', ''),
    deprecated: text.endsWith('!') ? 'old' : undefined,
    'dist-tags.latest': latest,
  }));

test.each([
  [matches('2.0.0', '1.10.0', '1.9.0'), '1.10.0'],
  [matches('1.9.0', '1.9.0', '1.10.0'), '1.9.0'],
  [matches('1.9.0', '1.8.0', '1.9.0!', '1.10.0!'), '1.8.0'],
  [matches('2.0.0', '1.0.0', '1.0.0-rc.10'), '1.0.0'],
  [matches('2.0.0', '1.0.0-rc.10', '1.0.0-rc.9'), '1.0.0-rc.10'],
  [{ version: '1.0.0 --eval' }, undefined],
  [{ version: '^1.0.0' }, undefined],
  [undefined, undefined],
])('%j means %s', (answer, version) => {
  expect(versionFrom(answer)).toBe(version);
});
