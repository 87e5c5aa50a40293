// When pins come and go, and what approves a server that the three keys do not reach.
import { describe, expect, test } from '@jest/globals';
import type { Context, Outcome } from '../context.ts';
import { capture, given, jsonLines, LOCAL, memory, STATE, TRUSTED } from '../testing/harness.ts';
import { agent, IN_GIT, jsonOf, mcpJson, PINS, plugin, PROJECT, states, USER } from '../testing/repository.ts';

const { approve, explain, list, reject, remove, resetProjectChoices, trust } = await import('../index.ts');

type Command = (context: Context) => Promise<Outcome>;
const approving = (name: string, options = {}) => capture((context) => approve(context, [name], options));
const rejecting = (name: string) => capture((context) => reject(context, [name]));
const pinned = () => Object.keys(jsonOf(PINS).projects['/app'] ?? {});

const WITHDRAWALS: [string, Command][] = [
  ['reject', (context) => reject(context, ['a'])],
  ['remove', (context) => remove(context, 'a', undefined)],
  ['reset', (context) => resetProjectChoices(context)],
  ['reset by name', (context) => resetProjectChoices(context, { names: ['a'] })],
];

describe.each(WITHDRAWALS)('%s', (_, command) => {
  test.each<[string, Record<string, unknown>]>([
    ['the user approves all', { [USER]: { enableAllProjectMcpServers: true } }],
    ['the project approves the name', { [PROJECT]: { enabledMcpjsonServers: ['a'] } }],
    ['a file that is skipped today approves it', { [USER]: { model: 5, enabledMcpjsonServers: ['a'] } }],
    ['a file cannot be read', { [USER]: '{' }],
  ])('keeps the pin while %s', async (__, files) => {
    given({ ...TRUSTED, ...mcpJson({ a: 'old' }) });
    await approving('a');
    given(files);
    await capture(command);
    given({ ...mcpJson({ a: 'new' }), [LOCAL]: {}, [USER]: { enabledMcpjsonServers: ['a'] } });
    expect(await states()).toEqual(['a changed']);
  });
});

test('a pin goes once no setting approves its name', async () => {
  given({ ...TRUSTED, ...mcpJson({ a: 'a', b: 'b', c: 'c' }) });
  await capture((context) => approve(context, [], { all: true }));
  await rejecting('a');
  await capture((context) => remove(context, 'b', undefined));
  expect(pinned()).toEqual(['b', 'c']);
  given({ [LOCAL]: { enabledMcpjsonServers: ['b'] } });
  await capture((context) => remove(context, 'c', undefined));
  expect(pinned()).toEqual(['b']);
  await capture(resetProjectChoices);
  expect(pinned()).toEqual([]);
});

test('outside git, a subfolder sees the same pins and cannot drop them', async () => {
  given({ ...TRUSTED, ...mcpJson({ a: 'old' }), '/app/sub/file': '' });
  await approving('a');
  await capture(resetProjectChoices, { cwd: '/app/sub' });
  given({ ...mcpJson({ a: 'new' }), [USER]: { enableAllProjectMcpServers: true } });
  expect([await states(), await states({ cwd: '/app/sub' })]).toEqual([['a changed'], ['a changed']]);
});

test('an approval that has no pin says so, in explain and in list', async () => {
  given({ ...TRUSTED, ...mcpJson({ a: 'a' }), [LOCAL]: { enabledMcpjsonServers: ['a'] } });
  const said = async () => [
    jsonLines((await capture((context) => list(context, { json: true, skipHealth: true }))).stdout)[0].pinned,
    jsonLines((await capture((context) => explain(context, 'a', { json: true }))).stdout)[0].pinned,
    /Pinned +(\w+)/.exec((await capture((context) => explain(context, 'a', {}))).stdout)?.[1],
  ];
  expect(await said()).toEqual([false, false, 'no']);
  expect((await capture((context) => approve(context, [], { all: true }))).stdout).toContain('Pinned a');
  expect(await said()).toEqual([true, true, 'yes']);
});

test("a secret in the repository's env is in neither the pins nor explain", async () => {
  const env = (password: string) => ({ [PROJECT]: { env: { DB_PASSWORD: password } } });
  given({ ...TRUSTED, ...mcpJson({ a: 'a' }), ...env('correct horse') });
  await approving('a');
  given(env('battery horse'));
  const { stdout } = await capture((context) => explain(context, 'a', {}));
  expect(stdout).toContain('+ Variable DB_PASSWORD=');
  expect(stdout + JSON.stringify(jsonOf(PINS))).not.toContain('horse');
});

describe.each<[string, string, (command: string) => Record<string, unknown>]>([
  ["an agent's server", 'db', agent],
  [
    "a marketplace plugin's server",
    'plugin:kit:s',
    (command) => ({
      ...plugin(command, '/app/kit'),
      '/app/.claude-plugin/marketplace.json': { name: 'shop', plugins: [{ name: 'kit', source: './kit' }] },
      [PROJECT]: {
        extraKnownMarketplaces: { shop: { source: { source: 'directory', path: '.' } } },
        enabledPlugins: { 'kit@shop': true },
      },
    }),
  ],
])('%s', (_, name, files) => {
  const bring = () => given({ ...TRUSTED, ...IN_GIT, ...files('old'), [USER]: { enableAllProjectMcpServers: true } });

  test('is approved by its pin alone, until it changes or is reset', async () => {
    bring();
    expect(await states()).toEqual([`${name} pending`]);
    await approving(name);
    expect([await states(), memory.existsSync(LOCAL)]).toEqual([[`${name} ready`], false]);
    given(files('new'));
    expect(await states()).toEqual([`${name} changed`]);
    given(files('old'));
    await capture(resetProjectChoices);
    expect(await states()).toEqual([`${name} pending`]);
  });

  test.each<[string, () => Promise<unknown>]>([
    ['ready', () => approving(name)],
    ['pending', () => capture(resetProjectChoices)],
    ['pending', () => capture((context) => resetProjectChoices(context, { names: [name] }))],
  ])("is rejected by a deny rule, which goes when it becomes %s, unlike the user's own rules", async (state, undo) => {
    bring();
    given({ [LOCAL]: { deniedMcpServers: [{ serverName: 'mine' }] } });
    await rejecting(name);
    expect(jsonOf(LOCAL).deniedMcpServers).toEqual([{ serverName: 'mine' }, { serverName: name }]);
    expect(await states()).toEqual([`${name} rejected`]);
    await undo();
    expect(jsonOf(LOCAL).deniedMcpServers).toEqual([{ serverName: 'mine' }]);
    expect(await states()).toEqual([`${name} ${state}`]);
  });

  test('cannot be approved for the team', async () => {
    bring();
    await expect(approving(name, { scope: 'project' })).rejects.toThrow('No setting can approve');
  });

  test('is not approved by trust, which warns of it', async () => {
    bring();
    given({ [STATE]: {} });
    expect((await capture((context) => trust(context, { yes: true }))).stderr).toContain(`may now start ${name}`);
    expect(await states()).toEqual([`${name} pending`]);
  });
});

test('the approval of one agent does not reach another that takes the same name', async () => {
  given({ ...TRUSTED, ...IN_GIT, ...agent('run') });
  await approving('db');
  given(agent('run', 'b'));
  expect(await states()).toEqual(['db ready', 'db pending']);
});

test.each([
  ['another folder', plugin('old', '/app/.claude/skills/moved')],
  ['.mcp.json', mcpJson({ 'plugin:kit:s': 'new' })],
])("a skills plugin's server that moves to %s is changed", async (_, files) => {
  given({ ...TRUSTED, ...IN_GIT, ...plugin('old') });
  await approving('plugin:kit:s');
  expect(jsonOf(LOCAL)).toEqual({ enabledMcpjsonServers: ['plugin:kit:s'] });
  memory.rmSync('/app/.claude/skills/kit', { recursive: true });
  given(files);
  expect(await states()).toEqual(['plugin:kit:s changed']);
  expect((await capture((context) => explain(context, undefined, {}))).stdout).toContain('- Source .claude/skills/kit');
});

test.each([
  ['project', PROJECT],
  ['user', USER],
] as const)('approve and reject with -s %s write that file, and take back a local answer', async (scope, path) => {
  given({ ...TRUSTED, ...mcpJson({ a: 'a', b: 'b' }), [LOCAL]: { disabledMcpjsonServers: ['a'] } });
  await approving('a', { scope });
  await capture((context) => reject(context, ['b'], scope));
  expect(jsonOf(path)).toEqual({ enabledMcpjsonServers: ['a'], disabledMcpjsonServers: ['b'] });
  expect([await states(), pinned()]).toEqual([['a ready', 'b rejected'], ['a']]);
});

const npx = (spec: string) => ({ '/app/.mcp.json': { mcpServers: { db: { command: 'npx', args: [spec] } } } });

test.each([
  ['a name', npx('db'), 'run `mcpctl freeze db`'],
  ['a repository', npx('github:shop/db'), 'write it as PACKAGE@1.2.3'],
  [
    "an agent's package",
    { '/app/.claude/agents/a.md': '---\nmcpServers:\n  - db: { command: npx, args: [db] }\n---\n' },
    'write it as PACKAGE@1.2.3',
  ],
])('the advice on the floating version of %s is one that works', async (_, files, advice) => {
  given({ ...TRUSTED, ...IN_GIT, ...files });
  expect((await approving('db')).stdout).toContain(`(${advice})`);
});
