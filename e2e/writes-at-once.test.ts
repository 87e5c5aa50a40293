import { expect, test } from '@jest/globals';
import { contents, LOCAL, MCP, mcpServers, PINS, STATE } from './support/files.ts';
import { TRUSTED, type Sandbox } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';

const numbered = (prefix: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${prefix}${index}`).sort();
const keysOf = (object: object) => Object.keys(object).sort();

async function allAtOnce(sandbox: Sandbox, commands: string[][]) {
  const results = await Promise.all(commands.map((args) => sandbox.run(args)));
  expect(Object.keys(contents(sandbox)).filter((path) => /lock|tmp/.test(path))).toEqual([]);
  return results;
}

test('30 adds to a new .mcp.json keep 30 entries', async () => {
  const sandbox = scratch();
  await allAtOnce(
    sandbox,
    numbered('s', 30).map((name) => ['add', '-s', 'project', name, 'command']),
  );
  expect(keysOf(sandbox.json(MCP).mcpServers)).toEqual(numbered('s', 30));
});

test('of adds under one name, exactly one succeeds', async () => {
  const sandbox = scratch();
  const commands = numbered('command', 8);
  const results = await allAtOnce(
    sandbox,
    commands.map((command) => ['add', '-s', 'user', 'docs', command]),
  );
  expect(commands.filter((_, index) => results[index]!.exit === 0)).toEqual([
    sandbox.json(STATE).mcpServers.docs.command,
  ]);
});

test('a mix of commands loses no update', async () => {
  const [approved, rejected, removed, added] = ['a', 'r', 'x', 'n'].map((prefix) => numbered(prefix, 5)) as [
    string[],
    string[],
    string[],
    string[],
  ];
  const sandbox = scratch({ ...TRUSTED, [MCP]: mcpServers(...approved, ...rejected, ...removed) });
  const results = await allAtOnce(sandbox, [
    ...approved.flatMap((name) => [
      ['approve', name],
      ['disable', name],
    ]),
    ...rejected.map((name) => ['reject', name]),
    ...removed.map((name) => ['remove', name]),
    ...added.flatMap((name) => [
      ['add', name, 'command'],
      ['add', '-s', 'project', name, 'command'],
    ]),
  ]);
  expect(results.filter(({ exit }) => exit !== 0)).toEqual([]);
  const record = sandbox.json(STATE).projects[sandbox.path('project')];
  const sorted = (names: string[]) => names.toSorted();
  expect(keysOf(sandbox.json(MCP).mcpServers)).toEqual([...approved, ...added, ...rejected]);
  expect([
    sorted(sandbox.json(LOCAL).enabledMcpjsonServers),
    sorted(sandbox.json(LOCAL).disabledMcpjsonServers),
  ]).toEqual([approved, rejected]);
  expect([keysOf(record.mcpServers), sorted(record.disabledMcpServers)]).toEqual([added, approved]);
  expect(keysOf(sandbox.json(PINS).projects[sandbox.path('project')])).toEqual(approved);
});
