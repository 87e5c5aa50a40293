import { expect, test } from '@jest/globals';
import type { Context, Outcome } from '../context.ts';
import { capture, everything, given, LOCAL, MCP, STATE, textOf, TRUSTED } from '../testing/harness.ts';

const { approve, enable, list, reject, resetProjectChoices, trust } = await import('../index.ts');

const PINS = '/home/.claude/mcpctl/pins.json';
const servers = { [MCP]: { mcpServers: { a: { command: 'a' }, 'x.y': { command: 'x' }, x_y: { command: 'y' } } } };
const pinned = () => Object.keys(JSON.parse(textOf(PINS)).projects['/app'] ?? {});

type Command = (context: Context) => Promise<Outcome>;
const approveA: Command = (context) => approve(context, ['a'], {});

test.each<[string, Record<string, unknown>, Command, string]>([
  ['a broken settings file', { '/app/.claude/settings.json': '{' }, approveA, '/app/.claude/settings.json:1'],
  ['a local file that Claude Code skips', { [LOCAL]: { model: 5 } }, approveA, LOCAL],
  ['pins from a newer version', { [PINS]: { version: 3 } }, approveA, 'newer mcpctl'],
  [
    'policy',
    { '/managed/managed-settings.json': { allowedMcpServers: [] } },
    approveA,
    '/managed/managed-settings.json:2',
  ],
  ['sources without "local"', {}, (context) => approveA({ ...context, sources: ['project'] }), '--setting-sources'],
  [
    'a stronger file that cancels --future',
    { '/managed/managed-settings.json': { enableAllProjectMcpServers: false } },
    (context) => approve(context, [], { all: true, future: true }),
    '/managed/managed-settings.json:2',
  ],
  [
    'a rejection that covers two names',
    { [LOCAL]: { disabledMcpjsonServers: ['x_y'] } },
    (context) => approve(context, ['x.y'], {}),
    '"x_y"',
  ],
  [
    'a rejection, for enable',
    { [LOCAL]: { disabledMcpjsonServers: ['a'] } },
    (context) => enable(context, ['a']),
    LOCAL,
  ],
  [
    'a rejection that would repair its file, and so approve another server',
    { [LOCAL]: { disabledMcpjsonServers: null, enabledMcpjsonServers: ['x_y'] } },
    (context) => reject(context, ['a']),
    'approve "x_y"',
  ],
  ['the home folder, for trust', {}, (context) => trust({ ...context, cwd: '/home' }, {}), 'home folder'],
])('nothing is written against %s', async (_, files, command, mention) => {
  given({ ...TRUSTED, ...servers, ...files });
  const before = everything();
  const { message, details } = await capture(command).catch((error) => error);
  expect([message, ...details].join('\n')).toContain(mention);
  expect(everything()).toEqual(before);
});

test('approve prints what will run, and where the answer went', async () => {
  given({ ...TRUSTED, ...servers });
  expect((await capture(approveA)).stdout).toBe(
    `Approved a  ${MCP}:3\n  Command     a\nPins updated: ${PINS}\nFile modified: ${LOCAL}\nsettings.local.json is now ignored by git, through /home/.config/git/ignore\n`,
  );
});

test('approve lifts a rejection that an older Claude Code left in .claude.json', async () => {
  given({
    ...servers,
    [STATE]: { projects: { '/app': { hasTrustDialogAccepted: true, disabledMcpjsonServers: ['a'] } } },
  });
  await capture(approveA);
  expect((await capture((context) => list(context, { skipHealth: true }))).stdout).toContain(
    'a: a - - Not checked (ready to start)',
  );
});

test('a rejection is stored even while the pins cannot be read', async () => {
  given({ ...servers, [PINS]: { version: 3 } });
  await capture((context) => reject(context, ['a']));
  expect([JSON.parse(textOf(LOCAL)), JSON.parse(textOf(PINS))]).toEqual([
    { disabledMcpjsonServers: ['a'] },
    { version: 3 },
  ]);
});

test('trust pins the servers that it lets in', async () => {
  given({ ...servers, '/app/.claude/settings.json': { enabledMcpjsonServers: ['a'] } });
  await capture((context) => trust(context, { yes: true }));
  expect(pinned()).toEqual(['a']);
});

test('reset names the approvals that will wake on trust', async () => {
  given({ ...servers, '/app/.claude/settings.json': { enabledMcpjsonServers: ['a'] } });
  expect((await capture(resetProjectChoices)).stderr).toBe(
    '/app/.claude/settings.json:2: enabledMcpjsonServers will approve a once this folder is trusted.\nTo clear that too, run `mcpctl reset-project-choices -s project`.\n',
  );
});

test('an answer in a file with comments says that Claude Code cannot see it yet', async () => {
  given({ ...TRUSTED, ...servers, [LOCAL]: '// mine\n{}' });
  expect((await capture(approveA)).stdout).toContain(`${LOCAL} (Claude Code will see this once its comments are gone)`);
});

test("--future shows and pins a server that it lets take the place of the user's own", async () => {
  given({ ...servers, [STATE]: { ...TRUSTED[STATE], mcpServers: { a: { command: 'mine' } } } });
  expect((await capture((context) => approve(context, [], { all: true }))).stdout).not.toContain('Approved a');
  expect((await capture((context) => approve(context, [], { all: true, future: true }))).stdout).toContain(
    'Approved a',
  );
  expect(pinned()).toContain('a');
});

test.each([
  ['a', 'project', true],
  ['a', 'local', false],
  ['own', 'project', false],
] as const)('in a subfolder, rejecting %s for the %s scope warns of its reach: %s', async (name, scope, warns) => {
  given({ ...TRUSTED, ...servers, '/app/sub/.mcp.json': { mcpServers: { own: { command: 'own' } } } });
  const { exit, stderr } = await capture((context) => reject(context, [name], scope), { cwd: '/app/sub' });
  const warning =
    'warning: this answer counts only where Claude Code starts in /app/sub, and not in the folders above it.\n';
  expect([exit, stderr]).toEqual([0, warns ? warning : '']);
});
