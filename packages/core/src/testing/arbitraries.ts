import fc from 'fast-check';

/** `a.b` and `a_b` are one name to a rejection. */
export const NAMES = ['a', 'b', 'a.b', 'a_b', 'constructor'];

export const name = fc.constantFrom(...NAMES);

const names = fc.oneof({ arbitrary: fc.subarray(NAMES, { maxLength: 2 }), weight: 6 }, name);

export const approvalKeys = fc.record(
  { enabledMcpjsonServers: names, disabledMcpjsonServers: names, enableAllProjectMcpServers: fc.option(fc.boolean()) },
  { requiredKeys: [], noNullPrototype: true },
);

/** Text made of the given pieces, which finds more than random characters would. */
export function textOf(...pieces: string[]): fc.Arbitrary<string> {
  return fc
    .array(fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 6 }, fc.string({ unit: 'binary', maxLength: 2 })))
    .map((parts) => parts.join(''));
}
