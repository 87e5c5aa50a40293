import { beforeEach, expect, jest, test } from '@jest/globals';
import { capture, everything, given, installPrograms, LOCAL, MCP, STATE, textOf, TRUSTED } from '../testing/harness.ts';

const askNpm = jest.fn(async (specs: string[]) => specs.map((spec) => ({ spec, matches: { version: '1.4.2' } })));
jest.unstable_mockModule('@mcpctl/connect/npm', () => ({ askNpm }));

const commands = await import('../index.ts');
const { load } = await import('../load.ts');

const PINS = '/home/.claude/mcpctl/pins.json';
const SETTINGS = '/app/.claude/settings.json';
const npx = (...args: string[]) => ({ mcpServers: { docs: { command: 'npx', args } } });
const freeze = (...names: string[]) => capture((context) => commands.freeze(context, names));
const approve = (name = 'docs', entryOnly = false) =>
  capture((context) => commands.approve(context, [name], { entryOnly }));

async function approval() {
  let found;
  await capture((context) => ((found = load(context).repositoryServers[0]!.approval), 0));
  const { state, isPinned, isConfirmed = false } = found!;
  return { state, isPinned, isConfirmed };
}

beforeEach(() => {
  askNpm.mockClear();
  given({ ...TRUSTED, '/tmp/.keep': '' });
  installPrograms('npm');
});

test.each([
  ['npx -y docs --fast', 'npx -y docs@1.4.2 --fast'],
  ['npx @acme/docs@next --registry x', 'npx @acme/docs@1.4.2 --registry x'],
  ['bunx docs@^1.2', 'bunx docs@1.4.2'],
  ['pnpm dlx docs@1', 'pnpm dlx docs@1.4.2'],
  ['npx --package=docs -p b@2.0.0 -p c docs', 'npx --package=docs@1.4.2 -p b@2.0.0 -p c@1.4.2 docs'],
  ['cmd /c npx -y docs@latest', 'cmd /c npx -y docs@1.4.2'],
])('%s becomes %s', async (before, after) => {
  const entry = (line: string) => ({
    mcpServers: { docs: { command: line.split(' ')[0], args: line.split(' ').slice(1) } },
  });
  given({ [STATE]: entry(before) });
  await freeze('docs');
  expect(JSON.parse(textOf(STATE))).toEqual(entry(after));
});

test.each([
  ...[
    'user/repo',
    'github:a/b',
    'a@git+ssh://h/r',
    'https://h/a',
    'a@npm:b',
    'a@file:b',
    'a@.',
    'a.tgz',
    'a@b.tar',
    'a@${V}',
    'a&b',
  ].map((spec) => [[spec], 'not just a name']),
  [['--package=--registry=x', 'a'], 'not just a name'],
  [['--registry', 'http://127.0.0.1', 'a'], 'npm settings of its own'],
  [['-p', 'a', '--tag=next', 'a'], 'npm settings of its own'],
  [['--fetch-retries', '3', 'a'], 'value of the flag'],
  [['tsc'], 'node_modules'],
] as [string[], string][])('npm is not asked about %j', async (args, cause) => {
  given({ [MCP]: npx(...args), '/app/node_modules/tsc/package.json': {} });
  const before = everything();
  expect((await freeze()).stdout).toContain(cause);
  await expect(freeze('docs')).rejects.toThrow('Nothing was written');
  expect(askNpm).not.toHaveBeenCalled();
  expect(everything()).toEqual(before);
});

test('gives the form for another launcher and for an agent file, and freezes the rest', async () => {
  given({
    [MCP]: { mcpServers: { ...npx('docs').mcpServers, py: { command: 'uvx', args: ['tool'] } } },
    '/app/.claude/agents/a.md':
      '---\nname: a\ndescription: a\nmcpServers:\n  - b:\n      command: npx\n      args: [b]\n---\n',
  });
  expect((await freeze()).stdout).toMatch(
    /Froze docs[^]*Left py.*\n.*PACKAGE==1\.2\.3[^]*Left b.*\n.*PACKAGE@1\.2\.3.*a\.md/,
  );
});

test('says when there is nothing to do', async () => {
  given({ [MCP]: npx('docs@1.0.0') });
  expect(await freeze()).toMatchObject({ exit: 0, stdout: expect.stringContaining('Nothing to freeze') });
  await expect(freeze('dcos')).rejects.toThrow('No MCP server named "dcos"');
});

test.each<[string, () => unknown, object]>([
  ['pending', () => {}, { state: 'pending' }],
  ['approved', () => approve(), { state: 'approved', isConfirmed: true }],
  ['unpinned', () => given({ [LOCAL]: { enabledMcpjsonServers: ['docs'] } }), { state: 'approved', isPinned: false }],
  [
    'approved by the repository alone since a reset',
    async () => {
      given({ [SETTINGS]: { enableAllProjectMcpServers: true } });
      await approve();
      given({ [PINS]: textOf(PINS).replace('"sha256"', '"withdrawn": true, "sha256"'), [LOCAL]: {} });
    },
    { state: 'approved', isPinned: true, isConfirmed: false },
  ],
  ['changed', async () => (await approve(), given({ [MCP]: npx('docs', '--write') })), { state: 'changed' }],
])('a server that is %s stays so', async (_, prepare, expected) => {
  given({ [MCP]: npx('docs') });
  await prepare();
  const before = await approval();
  expect(before).toMatchObject(expected);
  await freeze('docs');
  expect(textOf(MCP)).toContain('docs@1.4.2');
  expect(await approval()).toEqual(before);
});

test.each([true, false])('the new pin is entry-only if the old one was: %s', async (entryOnly) => {
  given({ [MCP]: npx('docs') });
  await approve('docs', entryOnly);
  await freeze();
  const pins = JSON.parse(textOf(PINS)).projects['/app'].docs;
  expect(pins.map((pin: { files?: object }) => pin.files === undefined)).toEqual([entryOnly, entryOnly]);
});

test('a changed server is not frozen into an earlier approval', async () => {
  given({ [MCP]: npx('docs@1.4.2') });
  await approve();
  given({ [MCP]: npx('docs@latest') });
  expect((await freeze()).stdout).toContain('earlier approval');
  expect(await approval()).toMatchObject({ state: 'changed' });
});

test.each([
  { deniedMcpServers: [{ serverCommand: ['npx', 'docs'] }] },
  { deniedMcpServers: [{ serverCommand: ['npx', 'docs@1.4.2'] }] },
  { allowedMcpServers: [{ serverCommand: ['npx', 'docs'] }] },
])('no server crosses the rule %j', async (settings) => {
  given({ [MCP]: npx('docs'), '/home/.claude/settings.json': settings });
  expect((await freeze()).stdout).toContain('a rule allows or blocks');
  expect(JSON.parse(textOf(MCP))).toEqual(npx('docs'));
});

test("freezes a repository's plugin in its manifest, and keeps the rest of that and the approval", async () => {
  const manifest = '/app/.claude/skills/kit/.claude-plugin/plugin.json';
  given({ [manifest]: { name: 'kit', ...npx('docs'), version: '1' } });
  await approve('plugin:kit:docs');
  await freeze();
  expect(JSON.parse(textOf(manifest))).toEqual({ name: 'kit', ...npx('docs@1.4.2'), version: '1' });
  expect(await approval()).toMatchObject({ state: 'approved', isConfirmed: true });
  given({ [manifest]: { name: 'kit', mcpServers: [npx('docs').mcpServers] } });
  expect((await freeze()).stdout).toContain('does not edit this definition');
});
