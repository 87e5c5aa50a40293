import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { mcpServers, STATE } from './support/files.ts';
import { runInProcess } from './support/in-process.ts';
import { scratch } from './support/scratch.ts';

const denying = (serverName: string) => ({ deniedMcpServers: [{ serverName }] });

async function listWith(script: string, { helper = {}, file = 'managed/managed-settings.json' } = {}) {
  const sandbox = scratch({
    [STATE]: mcpServers('a', 'b'),
    [file]: { ...denying('a'), policyHelper: { path: '{ROOT}/helper', ...helper } },
    helper: `#!/bin/sh\n${script}\n`,
  });
  fs.chmodSync(sandbox.path('helper'), 0o755);
  const { exit, stdout, stderr } = await runInProcess(sandbox, ['list', '--no-health']);
  return { exit, names: stdout.match(/^\w(?=:)/gm), stderr };
}

const DENIES_B = `echo '${JSON.stringify({ managedSettings: denying('b') })}'`;

test('its output replaces the managed files, and {} leaves them in force', async () => {
  expect(await listWith(DENIES_B)).toMatchObject({ exit: 0, names: ['a'] });
  expect(await listWith('echo {}')).toMatchObject({ exit: 0, names: ['b'] });
});

test.each(['home/.claude/settings.json', 'project/.claude/settings.json'])('one in %s is not run', async (file) => {
  expect(await listWith(DENIES_B, { file })).toMatchObject({ exit: 0, names: ['b'] });
});

test.each<[string, object, string]>([
  ['exit 3', {}, 'status 3'],
  ['true', {}, 'is empty'],
  ['echo junk', {}, 'JSON'],
  [`echo '{"managedSettings": 1}'`, {}, 'not an object'],
  ['exec sleep 30', { timeoutMs: 50 }, 'did not finish in time'],
  ['echo {}', { path: 'helper' }, 'not absolute'],
])('`%s` with %j stops the command, as it stops Claude Code', async (script, helper, cause) => {
  const { stderr, ...result } = await listWith(script, { helper });
  expect(result).toEqual({ exit: 1, names: null });
  expect(stderr).toMatch(new RegExp(`policyHelper.+${cause}`));
});
