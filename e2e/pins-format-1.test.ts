// The sample is a file that version 0.1.0 wrote for projects in /tmp/projects. It must never be changed to suit the code.
import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { PINS, STATE } from './support/files.ts';
import { runInProcess } from './support/in-process.ts';
import { commit, pinsOf } from './support/repository.ts';
import type { Sandbox } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';

const SAMPLE = fs.readFileSync(new URL('fixtures/pins-format-1.txt', import.meta.url), 'utf8');

const docs = (version: number) => ({ env: { API_KEY: 'abc' }, command: 'npx', args: ['-y', `docs@${version}`] });
const SHOP = {
  docs: docs(2),
  db: { command: 'node', args: ['tools/db.mjs'] },
  web: { type: 'http', url: 'http://127.0.0.1:9/mcp', headers: { Authorization: 'Bearer ${TOKEN}' } },
};
const SITE = { docs: { command: 'site-docs' } };
const ODD = {
  数据: { command: 'a' },
  constructor: { command: 'b' },
  'two words': { command: 'c' },
  'bell\u0007': { command: 'd\u001b' },
  7: { command: 'e' },
  'plugin:kit:s': { command: 'f' },
};

function projects() {
  const sandbox = scratch({
    [PINS]: SAMPLE.replaceAll('/tmp/projects', '{ROOT}'),
    [STATE]: { projects: { '{ROOT}/shop': { hasTrustDialogAccepted: true } } },
    'home/.claude/settings.json': { enableAllProjectMcpServers: true },
    'shop/tools/db.mjs': 'one',
    'site/docs/file': '',
  });
  sandbox.git('shop', 'init', '--quiet');
  commit(sandbox, { 'shop/.mcp.json': { mcpServers: SHOP } }, 'shop');
  return sandbox;
}

async function states(sandbox: Sandbox, cwd: string, mcpServers: object) {
  sandbox.write({ [`${cwd.split('/')[0]}/.mcp.json`]: { mcpServers } });
  const { stdout } = await runInProcess(sandbox, ['explain', '--json'], { cwd });
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map(({ state, pinned }) => pinned && state);
}

async function expectAllPinsToHold(sandbox: Sandbox) {
  const approved = [
    ['shop', SHOP],
    ['shop', { docs: docs(1) }],
    ['site', SITE],
    ['site/docs', SITE],
    ['odd näme', ODD],
  ] as const;
  for (const [cwd, servers] of approved) {
    const altered = Object.fromEntries(Object.keys(servers).map((name) => [name, docs(3)]));
    expect(await states(sandbox, cwd, altered)).toEqual(Object.keys(servers).map(() => 'changed'));
    expect(await states(sandbox, cwd, servers)).toEqual(Object.keys(servers).map(() => 'ready'));
  }
}

test('it approves and holds back what it did, and reading leaves it as it is', async () => {
  const sandbox = projects();
  const before = sandbox.read(PINS);
  await expectAllPinsToHold(sandbox);
  expect(sandbox.read(PINS)).toBe(before);
});

test('the next write keeps every pin, and those of the entries at hand gain their files', async () => {
  const sandbox = projects();
  const old = sandbox.json(PINS);
  const [first, second] = pinsOf(sandbox, 'shop').docs;
  await runInProcess(sandbox, ['approve', 'web'], { cwd: 'shop' });

  expect(sandbox.json(PINS)).toMatchObject({ ...old, version: 2 });
  expect(pinsOf(sandbox, 'shop').docs).toEqual([first, { ...second, files: {}, env: {} }]);
  await expectAllPinsToHold(sandbox);
  commit(sandbox, { 'shop/tools/db.mjs': 'two' }, 'shop');
  expect(await states(sandbox, 'shop', SHOP)).toEqual(['ready', 'changed', 'ready']);
});
