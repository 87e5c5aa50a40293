import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import * as zod from 'zod';
import * as deferred from './deferred-zod.ts';

function schemaWith(z: typeof deferred) {
  const base = z.object({ id: z.union([z.string().min(1), z.number().int()]).optional() });
  const tags = z.array(z.enum(['a', 'b'])).default([]);
  const kinds = z.discriminatedUnion('kind', [
    base.extend({ kind: z.literal('a'), tags }).strict(),
    z.looseObject({ ...base.shape, kind: z.literal('b'), tags: tags.catch([]) }),
  ]);
  return kinds.or(z.record(z.string(), z.boolean()));
}

test('accepts, transforms and refuses just what zod does', () => {
  const word = fc.constantFrom('a', 'b', '', 1, 1.5, true, null);
  const input = fc.record({ kind: word, id: word, tags: fc.array(word), other: word }, { requiredKeys: [] });
  const [ours, theirs] = [schemaWith(deferred), schemaWith(zod)];
  const property = fc.property(input, (value) => {
    const [found, expected] = [ours.safeParse(value), theirs.safeParse(value)];
    expect([found.data, found.error?.issues]).toEqual([expected.data, expected.error?.issues]);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('builds a schema only when it is used', () => {
  const impossible = (z: typeof deferred) =>
    z
      .object({})
      .extend([] as never)
      .optional();
  expect(() => impossible(zod)).toThrow('Invalid input to extend');
  const schema = impossible(deferred);
  expect(() => schema.parse({})).toThrow('Invalid input to extend');
});
