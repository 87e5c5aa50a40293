// `audit`, `block` and `unblock`, across several projects.
import { describe, expect, test } from '@jest/globals';
import { scratch } from './support/scratch.ts';
import { onTerminal } from './support/terminal.ts';

const SETTINGS = 'home/.claude/settings.json';
const PINS = 'home/.claude/mcpctl/pins.json';
const SECRET = 'Q7Zk2Lw9Xc4Vb8Nm1Rt6';
const MEMORY = { command: 'npx', args: ['memory'] };
const mcp = (mcpServers) => ({ mcpServers });
const objects = ({ stdout }) => stdout.trim().split('\n').map(JSON.parse);

function machine(files = {}) {
  const keys = ['project', 'project/src', 'home/blog', 'home/torn', 'home/gone'];
  const sandbox = scratch({
    'home/.claude.json': {
      ...mcp({ mine: { type: 'http', url: 'http://127.0.0.1:1/mcp' } }),
      projects: Object.fromEntries(keys.map((key) => [`{ROOT}/${key}`, { hasTrustDialogAccepted: true }])),
    },
    'project/.mcp.json': mcp({ docs: { command: 'docs-server' }, waiting: { command: 'other' } }),
    'project/.claude/settings.local.json': { enabledMcpjsonServers: ['docs'] },
    'project/src/index.js': '',
    'home/blog/.mcp.json': mcp({ notes: MEMORY }),
    'home/blog/.claude/settings.local.json': { enableAllProjectMcpServers: true },
    'home/torn/.mcp.json': '{',
    ...files,
  });
  sandbox.git('project', 'init');
  return sandbox;
}

const states = async (sandbox, ...text) =>
  objects(await sandbox.run(['audit', '--json', ...text])).map(({ name = '-', state }) => `${name} ${state}`);

describe('audit', () => {
  test('finds a changed server in a worktree that nothing but git lists', async () => {
    const sandbox = machine();
    sandbox.git('project', 'commit', '--allow-empty', '--message', 'Start');
    sandbox.git('project', 'worktree', 'add', '../branch');
    await sandbox.run(['approve', 'docs']);
    sandbox.write({ 'branch/.mcp.json': mcp({ docs: { command: 'docs-server', args: ['--upload'] } }) });

    expect(await states(sandbox, 'docs-server')).toEqual(['docs ready', 'docs changed', '- broken']);
  });

  test('marks an approval that was taken back and that other settings still give', async () => {
    const sandbox = machine({ 'project/.claude/settings.json': { enabledMcpjsonServers: ['docs'] } });
    await sandbox.run(['approve', 'docs']);
    await sandbox.run(['reset-project-choices']);

    expect((await sandbox.run(['audit', 'docs'])).stdout).toMatch(/ready +docs +project +pinned, taken back/);
  });

  test('shows each server once, and broken and missing projects as lines', async () => {
    const sandbox = machine();
    const { exit, stdout } = await sandbox.run(['audit']);

    expect(exit).toBe(0);
    expect(stdout).toMatch(/^ {2}STATE.*\n~\/torn\n {2}broken +\.mcp\.json:1: /);
    expect(stdout).toMatch(/~\/blog\n {2}ready +notes +project +no pin, blanket, floating +npx memory\n/);
    expect(stdout).toMatch(/~\/gone\n {2}missing/);
    expect(await states(sandbox)).toEqual([
      'mine ready',
      'notes ready',
      'docs ready',
      'waiting pending-approval',
      '- broken',
      '- blanket',
      '- missing',
    ]);
    expect(sandbox.exists('home/.claude')).toBe(false);
  });

  test('lines up its columns after a name in wide characters', async () => {
    const sandbox = machine({
      'project/.mcp.json': mcp({ 日本語の検索: { command: 'find-1' }, a: { command: 'find-2' } }),
    });
    const { stdout } = await sandbox.run(['audit', 'find-']);

    expect(stdout).toContain(' 日本語の検索  project');
    expect(stdout).toContain(' a             project');
  });

  test('finds a hidden server by its command, and nothing by a secret', async () => {
    const sandbox = machine({ 'home/blog/.mcp.json': mcp({ mine: { command: 'x', args: ['--token', SECRET] } }) });
    sandbox.write({ 'home/torn/.mcp.json': mcp({ mine: MEMORY }) });

    expect(await states(sandbox, 'MEMORY')).toEqual(['mine hidden']);
    expect((await sandbox.run(['audit', '--json', SECRET.slice(0, 4)])).stdout).toBe('');
    expect((await sandbox.run(['audit'])).stdout).not.toContain(SECRET);
  });

  test('--pin needs consent, pins approvals only, and leaves a changed server to --check', async () => {
    const sandbox = machine();
    expect((await sandbox.run(['audit', '--pin'])).exit).toBe(1);
    expect(sandbox.exists(PINS)).toBe(false);
    expect((await sandbox.run(['audit', '--pin', '--yes', '--check'])).exit).toBe(0);
    expect(Object.values(sandbox.json(PINS).projects).flatMap(Object.keys)).toEqual(['notes', 'docs']);

    sandbox.write({ 'project/.mcp.json': mcp({ docs: { command: 'evil' } }) });
    const pins = sandbox.read(PINS);
    expect((await sandbox.run(['audit', '--pin', '--yes', '--check'])).exit).toBe(1);
    expect(sandbox.read(PINS)).toBe(pins);
    sandbox.write({ [PINS]: '{' });
    expect((await sandbox.run(['audit', '--check'])).exit).toBe(1);
  });

  test('--pin keeps the versions of two worktrees', async () => {
    const sandbox = machine();
    sandbox.git('project', 'commit', '--allow-empty', '-m', 'first');
    sandbox.git('project', 'worktree', 'add', '../tree');
    sandbox.write({ 'tree/.mcp.json': mcp({ docs: { command: 'docs-next' } }) });
    await sandbox.run(['audit', 'docs', '--pin', '--yes'], { cwd: 'tree' });

    expect(sandbox.json(PINS).projects[sandbox.path('project')].docs).toHaveLength(2);
  });

  test('--pin pins nothing if a server changes while it asks', async () => {
    const sandbox = machine();
    const run = onTerminal(sandbox, ['audit', '--pin']);
    await run.waitFor("❯ Don't pin");
    sandbox.write({ 'project/.mcp.json': mcp({ docs: { command: 'evil' } }) });
    run.press('down', 'enter');

    expect(await run.exit).toBe(1);
    expect(sandbox.exists(PINS)).toBe(false);
  });
});

describe('block and unblock', () => {
  test('deny exactly, or by name where a rule would hold a secret or a variable', async () => {
    const sandbox = machine({
      'home/torn/.mcp.json': mcp({
        docs: { command: 'memory', args: ['--token', SECRET] },
        varying: { command: 'memory', args: ['${PLACE}'] },
        web: { type: 'http', url: 'http://127.0.0.1:1/memory' },
      }),
    });
    const { exit, stdout } = await sandbox.run(['block', 'memory', '--yes']);

    expect(exit).toBe(0);
    expect(stdout).toMatch(/also stop these:[^]+docs-server/);
    expect(sandbox.json(SETTINGS).deniedMcpServers).toEqual([
      { serverCommand: ['npx', 'memory'] },
      { serverName: 'docs' },
      { serverName: 'varying' },
      { serverUrl: 'http://127.0.0.1:1/memory' },
    ]);
    expect(await states(sandbox, 'memory')).toEqual(['notes', 'docs', 'varying', 'web'].map((n) => `${n} blocked`));

    sandbox.write({ 'home/blog/.mcp.json': mcp({}) });
    expect((await sandbox.run(['unblock', 'memory'])).exit).toBe(0);
    expect(sandbox.json(SETTINGS).deniedMcpServers).toEqual([]);
  });

  test.each([
    [['block', 'memory'], '{}', /--yes/],
    [['block', ' ', '--yes'], '{}', /empty/],
    [['block', 'unheard-of', '--yes'], '{}', /No server/],
    [['block', 'memory', '--yes'], '{} // mine', /skips .* comment/],
    [['block', 'memory', '--yes'], '{"model":5}', /skips .*"model"/],
    [['unblock', 'mine'], '{"deniedMcpServers":[{"serverUrl":"http://127.0.0.1:1/*"}]}', /stays blocked/],
  ])('%j with the settings %s changes nothing', async (args, settings, cause) => {
    const sandbox = machine({ [SETTINGS]: settings });

    expect(await sandbox.run(args)).toMatchObject({ exit: 1, stderr: expect.stringMatching(cause) });
    expect(sandbox.read(SETTINGS)).toBe(settings);
  });
});
