import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { globIndex } from './glob-index.ts';

const textOf = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });

test('finds exactly the globs that trying each would', () => {
  fc.assert(
    fc.property(fc.uniqueArray(textOf('a', 'b', '*')), fc.array(textOf('a', 'b')), (globs, texts) => {
      const index = globIndex(() => []);
      for (const glob of globs) index.at(glob).push(glob);
      const expected = globs.filter((glob) =>
        texts.some((text) => RegExp(`^${glob.replaceAll('*', '.*')}$`).test(text)),
      );
      expect(new Set(index.matching(texts).flat())).toEqual(new Set(expected));
    }),
  );
});
