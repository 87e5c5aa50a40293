import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { decide } from '../decide.ts';
import { gatePolicy } from '../gate/policy.ts';
import { approvalKeys, name, NAMES } from '../testing/arbitraries.ts';
import { snapshotOf, type World } from '../testing/world.ts';

const ALL = { enableAllProjectMcpServers: true };
const servers = Object.fromEntries(NAMES.map((each) => [each, { command: each }]));

function evidence(world: World) {
  const [server] = decide(snapshotOf(world)).projectServers;
  return [
    server!.state,
    ...server!.facts.map(({ file, claim, outcome, reason }) =>
      [file.path, claim, outcome, reason].filter(Boolean).join(' '),
    ),
  ];
}

function starting(world: World) {
  return decide(snapshotOf({ servers, ...world }))
    .servers.filter(({ state }) => state === 'ready')
    .map((server) => server.name);
}

describe('the evidence', () => {
  test.each<[string, World, string[]]>([
    ['no setting', {}, ['pending']],
    [
      'a rejection and the approval that it beats',
      { user: { disabledMcpjsonServers: ['a'] }, local: { enabledMcpjsonServers: ['a'] } },
      ['rejected', 'user rejects decided', 'local approves lost rejection'],
    ],
    [
      'an approval that waits for trust',
      { trusted: false, project: ALL },
      ['pending', 'project approves-all ignored untrusted-folder'],
    ],
    [
      'a false that cancels a weaker true',
      { user: ALL, local: { enableAllProjectMcpServers: false } },
      ['pending', 'user approves-all lost stronger-setting', 'local cancels-approve-all decided'],
    ],
    ['a false with nothing to cancel', { local: { enableAllProjectMcpServers: false } }, ['pending']],
    [
      'a broken file',
      { user: ALL, local: 'broken' },
      ['pending', 'local unreadable decided', 'user approves-all lost unreadable-settings'],
    ],
    [
      'broken pins',
      { user: ALL, pins: 'broken' },
      ['pending', 'pins unreadable decided', 'user approves-all lost unreadable-settings'],
    ],
    [
      'a rejection list that cannot be read',
      { user: ALL, managed: { disabledMcpjsonServers: { a: true } } },
      ['pending', 'managed unreadable decided', 'user approves-all lost unreadable-settings'],
    ],
    [
      'an approval in a file that Claude Code skips',
      { local: { model: 5, ...ALL } },
      ['pending', 'local approves-all ignored mistyped-file'],
    ],
    [
      'a switch over an approval',
      { user: ALL, record: { disabledMcpServers: ['a'] } },
      ['disabled', 'state disables decided', 'user approves-all lost other-rule'],
    ],
    [
      'a lone deny rule in a managed file',
      { managed: { deniedMcpServers: { serverName: 'a' } } },
      ['blocked', 'managed denies decided'],
    ],
  ])('%s', (_, world, expected) => {
    expect(evidence(world)).toEqual(expected);
  });
});

test("an untrusted repository cannot widen the organization's allow list", () => {
  const world = {
    user: ALL,
    managed: { allowedMcpServers: [] },
    project: { allowedMcpServers: [{ serverName: 'a' }] },
  };
  expect(starting({ ...world, trusted: false })).toEqual([]);
  expect(starting({ ...world, trusted: true })).toEqual(['a']);
});

describe('for any settings', () => {
  const SOURCES = ['user', 'project', 'local', 'flag', 'managed', 'record'] as const;
  const world = fc.record(
    {
      ...Object.fromEntries(SOURCES.map((source) => [source, approvalKeys])),
      trusted: fc.boolean(),
      localSettingsAreOwn: fc.boolean(),
    },
    { requiredKeys: ['trusted'] },
  ) as fc.Arbitrary<World>;

  test('a rejected server never starts, here or behind the gate', () => {
    fc.assert(
      fc.property(world, fc.constantFrom(...SOURCES), name, (given, source, rejected) => {
        const rejecting = {
          ...given,
          servers,
          [source]: { ...(given[source] as object), disabledMcpjsonServers: [rejected] },
        };
        expect(starting(rejecting)).not.toContain(rejected);
        expect(gatePolicy(decide(snapshotOf(rejecting))).rejected).toContain(rejected);
      }),
    );
  });

  test("an untrusted repository's own files start nothing that would not start without them", () => {
    fc.assert(
      fc.property(world, (given) => {
        const untrusted = { ...given, trusted: false, localSettingsAreOwn: false };
        const without = starting({ ...untrusted, project: undefined, local: undefined });
        expect(without).toEqual(expect.arrayContaining(starting(untrusted)));
      }),
    );
  });

  test('nothing starts while a settings file is broken', () => {
    fc.assert(
      fc.property(world, fc.constantFrom('user', 'project', 'local', 'flag', 'managed', 'pins'), (given, source) => {
        expect(starting({ ...given, [source]: 'broken' })).toEqual([]);
      }),
    );
  });

  test('the servers that start are those that the rule, stated plainly, gives', () => {
    type Keys = Record<string, unknown>;
    const list = (keys: Keys, key: string) => [keys[key] ?? []].flat() as string[];
    const merge = (...sources: Keys[]) => ({
      enabled: sources.flatMap((keys) => list(keys, 'enabledMcpjsonServers')),
      rejected: sources.flatMap((keys) => list(keys, 'disabledMcpjsonServers').map((each) => each.replace('.', '_'))),
      all: sources.reduce<unknown>((all, keys) => keys.enableAllProjectMcpServers ?? all, false),
    });
    fc.assert(
      fc.property(world, (given) => {
        const {
          user = {},
          project = {},
          local = {},
          flag = {},
          managed = {},
          record = {},
        } = given as Record<string, Keys>;
        const legacy = { ...record, enableAllProjectMcpServers: record.enableAllProjectMcpServers || null };
        const merged = merge(user, project, legacy, local, flag, managed);
        const own = given.localSettingsAreOwn ? [merge(legacy, local)] : [];
        const granting = given.trusted ? [merged] : [merge(user), merge(flag), merge(managed), ...own];
        const expected = NAMES.filter(
          (each) =>
            !merged.rejected.includes(each.replace('.', '_')) &&
            granting.some(({ all, enabled }) => all || enabled.includes(each)),
        );
        expect(starting(given)).toEqual(expected);
      }),
    );
  });
});
