import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { vol } from 'memfs';
import { approvalKeys, NAMES } from '../../core/src/testing/arbitraries.ts';
import { capture, given, installPrograms, jsonLines, LOCAL, MCP, STATE, TRUSTED } from './testing/harness.ts';
import { launch, stops } from './testing/launch.ts';

const { approve, doctor, explain, list } = await import('./index.ts');

const some = fc.subarray(NAMES, { maxLength: 2 });
const settings = fc.oneof(
  { arbitrary: approvalKeys, weight: 3 },
  { arbitrary: fc.constant({}), weight: 9 },
  fc.constantFrom('{', { model: 5 }),
);
const world = fc.record({
  pinned: fc.subarray(['a', 'b', 'constructor'], { minLength: 1 }),
  edited: some,
  invalid: fc.subarray(NAMES, { maxLength: 1 }),
  denied: fc.subarray(NAMES, { maxLength: 1 }),
  disabled: some,
  userServers: some,
  trusted: fc.boolean(),
  approveAll: fc.boolean(),
  files: fc.record({
    '/home/.claude/settings.json': settings,
    '/app/.claude/settings.json': settings,
    [LOCAL]: settings,
  }),
});

const serversOf = (names: string[], entry: (name: string) => object) => ({
  mcpServers: Object.fromEntries(names.map((name) => [name, entry(name)])),
});

test("explain, list, doctor and run agree on every server's state", async () => {
  const seen = new Set<string>();
  await fc.assert(
    fc.asyncProperty(
      world,
      async ({ pinned, edited, invalid, denied, disabled, userServers, trusted, approveAll, files }) => {
        vol.reset();
        installPrograms('claude');
        given({ ...TRUSTED, [MCP]: serversOf(NAMES, () => ({ command: 'old' })) });
        await capture((context) => approve(context, pinned, {}));
        given({
          ...files,
          [MCP]: serversOf(NAMES, (name) =>
            invalid.includes(name) ? {} : { command: edited.includes(name) ? 'new' : 'old' },
          ),
          [STATE]: {
            ...serversOf(userServers, () => ({ command: 'own' })),
            projects: { '/app': { hasTrustDialogAccepted: trusted, disabledMcpServers: disabled } },
          },
          '/managed/managed-settings.json': {
            deniedMcpServers: denied.map((serverName) => ({ serverName })),
            ...(approveAll ? { enableAllProjectMcpServers: true } : {}),
          },
        });

        const explained = jsonLines((await capture((context) => explain(context, undefined, { json: true }))).stdout);
        const listed = jsonLines(
          (await capture((context) => list(context, { json: true, all: true, skipHealth: true }))).stdout,
        );
        const { problems, notes } = JSON.parse((await capture((context) => doctor(context, { json: true }))).stdout);
        const gate = await launch([]);
        const own = [files['/home/.claude/settings.json'], trusted ? files[LOCAL] : {}].map(Object);
        const isOnUsersWord = (name: string) =>
          pinned.includes(name) ||
          approveAll ||
          own.some((each) => each.enableAllProjectMcpServers || [each.enabledMcpjsonServers].flat().includes(name));

        expect(explained.map(({ name }) => String(name)).sort()).toEqual(NAMES.toSorted());
        for (const { name, state, scope } of explained) {
          seen.add(state);
          const inList = { ready: 'not-checked', untrusted: 'not-checked', blocked: undefined, invalid: undefined };
          const entry = listed.find((each) => each.name === name);
          expect([entry?.state, entry?.scope ?? scope]).toEqual([
            state in inList ? Reflect.get(inList, state) : state,
            scope,
          ]);
          // A project server that another scope hides must be blocked too, and so must one that only the repository approves.
          const mayStart = scope === 'project' && (state === 'ready' || state === 'disabled') && isOnUsersWord(name);
          expect([name, stops(gate.settings, name, [edited.includes(name) ? 'new' : 'old'])]).toEqual([
            name,
            !mayStart,
          ]);
          if (scope !== 'project') continue;
          const has = (check: string) =>
            [...problems, ...notes].some((each) => each.check === check && each.server === name);
          expect([has('pending-server'), has('changed-server'), has('invalid-entry')]).toEqual([
            state === 'pending-approval',
            state === 'changed',
            state === 'invalid',
          ]);
        }
      },
    ),
  );
  expect([...seen].sort()).toEqual([
    'blocked',
    'changed',
    'disabled',
    'invalid',
    'pending-approval',
    'ready',
    'rejected',
    'untrusted',
  ]);
});
