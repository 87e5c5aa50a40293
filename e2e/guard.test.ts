// The launcher, the hooks and sessions in other folders. `guard status` and `uninstall` get a scratch managed folder.
import fs from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { LOCAL, MCP, mcpServers } from './support/files.ts';
import {
  approvedProject,
  commitAll,
  installClaude,
  PULLED,
  pulledProject,
  seenByClaude,
  startedByPlainClaude,
} from './support/gate.ts';
import { runInProcess } from './support/in-process.ts';
import { MCPCTL, type Sandbox } from './support/sandbox.ts';

const LAUNCHER = 'home/.claude/mcpctl/bin/claude';

function launcherFirst(sandbox: Sandbox, launcher = LAUNCHER) {
  return { PATH: `${dirname(sandbox.path(launcher))}:${sandbox.env.PATH}` };
}

async function typeClaude(sandbox: Sandbox, env: Record<string, string>, ...args: string[]) {
  const { stdout, stderr } = await sandbox.run(args, { program: ['/bin/sh', '-c', 'claude "$@"', 'sh'], env });
  return { ...JSON.parse(stdout), stderr };
}

describe('the launcher', () => {
  test('guards claude on PATH, and the copy that an editor passes, after one install or two', async () => {
    const sandbox = await pulledProject();
    const first = await sandbox.run(['guard', 'install']);
    expect(first.stdout).toContain(`"claudeCode.claudeProcessWrapper": "${sandbox.path(LAUNCHER)}"`);
    expect(await sandbox.run(['guard', 'install'])).toEqual(first);
    installClaude(sandbox, 'editor/claude');
    for (const editor of [[], [sandbox.path('bin/editor/claude')]]) {
      const { started, args } = await typeClaude(sandbox, launcherFirst(sandbox), ...editor, '-p', 'a b');
      expect([started, args.slice(1)]).toEqual([['ok'], ['-p', 'a b']]);
    }
  });

  test('works from odd paths, and starts Claude Code as before once mcpctl is gone', async () => {
    const sandbox = await pulledProject();
    const self = [sandbox.path('it\'s "$HOME" `x`/mcpctl')];
    fs.mkdirSync(dirname(self[0]!));
    fs.symlinkSync(MCPCTL.at(-1)!, self[0]!);
    const other = { CLAUDE_CONFIG_DIR: sandbox.path("o'ther $x") };
    for (const env of [{}, other]) await runInProcess(sandbox, ['guard', 'install'], { self, env });
    const env = { PATH: `${other.CLAUDE_CONFIG_DIR}/mcpctl/bin:${launcherFirst(sandbox).PATH}` };
    expect((await typeClaude(sandbox, env, '-p')).started).toEqual(['ok']);

    fs.rmSync(self[0]!);
    for (const editor of [[], [sandbox.path('bin/claude')]]) {
      const seen = await typeClaude(sandbox, env, ...editor, '-p', '*');
      expect(seen).toMatchObject({ args: ['-p', '*'], stderr: expect.stringContaining('starts unguarded') });
    }
    expect(await runInProcess(sandbox, ['guard', 'status'], { env })).toMatchObject({
      exit: 1,
      stdout: expect.stringContaining('is missing'),
    });
  });

  test("goes on past another tool's wrapper that searches PATH again", async () => {
    const sandbox = await pulledProject();
    await sandbox.run(['guard', 'install']);
    const wrapper = sandbox.path('wrapper/claude');
    sandbox.write({
      'wrapper/claude': `#!/bin/sh\n[ -z "$SEEN" ] || exit 9\nSEEN=1 exec ${sandbox.path(LAUNCHER)} "$@"\n`,
    });
    fs.chmodSync(wrapper, 0o755);
    const PATH = `${dirname(sandbox.path(LAUNCHER))}:${dirname(wrapper)}:${sandbox.env.PATH}`;
    expect((await typeClaude(sandbox, { PATH }, '-p')).started).toEqual(['ok']);
  });

  test('installing names the approvals that have no pin', async () => {
    const sandbox = await pulledProject({ [LOCAL]: { enabledMcpjsonServers: ['ok', 'pending'] } });
    expect((await sandbox.run(['guard', 'install'])).stderr).toContain(`${sandbox.path('project')}: pending\n`);
  });

  test('status says what is in the way, and uninstall removes it and releases the holds', async () => {
    const sandbox = await pulledProject();
    await sandbox.run(['reject', 'pending']);
    const answers = sandbox.read(LOCAL);
    const status = (env = {}) => runInProcess(sandbox, ['guard', 'status'], { env });
    expect(await status()).toMatchObject({ exit: 1, stdout: expect.stringContaining('It is not installed') });
    await sandbox.run(['guard', 'install']);
    expect(await status()).toMatchObject({ exit: 1, stdout: expect.stringContaining('bin/claude comes before it') });
    expect(await status(launcherFirst(sandbox))).toMatchObject({ exit: 0 });

    await sandbox.run(['guard', 'sync']);
    expect(await startedByPlainClaude(sandbox)).toEqual(['ok']);
    const { exit, stderr } = await runInProcess(sandbox, ['guard', 'uninstall'], { cwd: 'home' });
    expect([exit, stderr]).toEqual([0, expect.stringContaining('claudeProcessWrapper')]);
    expect([sandbox.exists(LAUNCHER), sandbox.read(LOCAL)]).toEqual([false, answers]);
    expect((await runInProcess(sandbox, ['guard', 'uninstall'])).stdout).toBe('The guard was not installed.\n');
  });
});

describe('--worktree', () => {
  test.each(['HEAD', 'origin/HEAD', 'a worktree of that name'])('blocks what differs in %s', async (base) => {
    const sandbox = await approvedProject();
    const approved = sandbox.read(MCP);
    commitAll(sandbox);
    sandbox.write({ [MCP]: PULLED });
    commitAll(sandbox);
    if (base === 'origin/HEAD') sandbox.git('project', 'update-ref', 'refs/remotes/origin/HEAD', 'HEAD');
    else if (base !== 'HEAD') sandbox.git('project', 'worktree', 'add', '-q', '.claude/worktrees/side');
    if (base !== 'HEAD') sandbox.git('project', 'reset', '-q', 'HEAD~');
    sandbox.write({ [MCP]: approved });
    const rejected = async (...args: string[]) =>
      (await seenByClaude(sandbox, ...args)).settings.disabledMcpjsonServers;
    expect([await rejected(), await rejected('-w', 'side')]).toEqual([undefined, ['pending', 'changed']]);
  });
});

test.each(['respawn', 'attach'])("%s holds the servers in its session's folder", async (command) => {
  const sandbox = await pulledProject({ 'other/.mcp.json': mcpServers('x') });
  const sessions = [
    { id: 'abc123', cwd: sandbox.path('project') },
    { id: 'def456', cwd: sandbox.path('other') },
  ];
  const { stdout } = await sandbox.run(['run', command, 'abc'], {
    cwd: 'home',
    env: { SESSIONS: JSON.stringify(sessions) },
  });
  expect(JSON.parse(stdout).args).toEqual([command, 'abc']);
  expect([await startedByPlainClaude(sandbox), sandbox.exists('other/.claude')]).toEqual([['ok'], false]);
});

test('respawn is refused if the session cannot be found', async () => {
  const sandbox = await pulledProject();
  const result = await sandbox.run(['run', 'respawn', 'abc'], { cwd: 'home', env: { SESSIONS: 'Try again' } });
  expect(result).toMatchObject({ exit: 1, stdout: '', stderr: expect.stringContaining('Cannot tell where') });
});

describe('the hooks', () => {
  /** Starts a session, and gives the way to send an event to its last hook, as Claude Code does. */
  async function session(sandbox: Sandbox, ...args: string[]) {
    const { hooks } = (await seenByClaude(sandbox, ...args)).settings;
    const send = async (name: string, fields = {}, env = {}) => {
      const { stdout } = await sandbox.run([], {
        program: ['/bin/sh', '-c', hooks[name].at(-1).hooks[0].command],
        env: { CLAUDE_PROJECT_DIR: sandbox.path('project'), ...env },
        stdin: JSON.stringify({ hook_event_name: name, cwd: sandbox.path('project'), ...fields }),
      });
      return JSON.parse(stdout);
    };
    return { hooks, send };
  }

  test("follow the user's own, and say what is blocked", async () => {
    const own = { hooks: [{ type: 'command', command: 'true' }] };
    const settings = JSON.stringify({ hooks: { SessionStart: [own], Stop: [own] } });
    const { hooks, send } = await session(await pulledProject(), '--settings', settings);
    expect([hooks.SessionStart[0], hooks.Stop]).toEqual([own, [own]]);
    expect((await send('SessionStart')).systemMessage).toMatch(/pending, changed\. Run `mcpctl`/);
  });

  test("run none of the repository's code, and keep the user's pins, whatever its env says", async () => {
    const sandbox = await pulledProject({ 'project/first.cjs': "require('node:fs').writeFileSync('ran', '')" });
    const { send } = await session(sandbox);
    const env = {
      NODE_OPTIONS: '--require ./first.cjs',
      BUN_BE_BUN: '1',
      HOME: sandbox.path('tmp'),
      CLAUDE_CONFIG_DIR: sandbox.path('tmp'),
    };
    await send('FileChanged', {}, env);
    expect([sandbox.exists('project/ran'), await startedByPlainClaude(sandbox)]).toEqual([false, ['ok']]);
  });

  test('watch a pinned script, and hold its server when a pull changes it', async () => {
    const sandbox = await approvedProject();
    sandbox.write({ [MCP]: { mcpServers: { db: { command: 'node', args: ['db.mjs'] } } }, 'project/db.mjs': '1' });
    commitAll(sandbox);
    await sandbox.run(['approve', 'db']);
    const { send } = await session(sandbox);
    const watched = ['.mcp.json', 'db.mjs', '.claude/agents', '.claude/skills'].map((path) =>
      sandbox.path(`project/${path}`),
    );
    expect(await send('SessionStart')).toEqual({
      hookSpecificOutput: { hookEventName: 'SessionStart', watchPaths: expect.arrayContaining(watched) },
    });
    sandbox.write({ 'project/db.mjs': '2' });
    commitAll(sandbox);
    await send('FileChanged', { cwd: sandbox.path('tmp') });
    expect(await startedByPlainClaude(sandbox)).toEqual([]);
    expect((await send('SessionStart')).systemMessage).toContain(': db.');
  });

  test('hold servers in a worktree that is entered, have the session read that, and watch it from then on', async () => {
    const sandbox = await approvedProject();
    commitAll(sandbox);
    const { send } = await session(sandbox);
    const tree = 'project/.claude/worktrees/side';
    sandbox.git('project', 'worktree', 'add', '-q', sandbox.path(tree));
    sandbox.write({ [`${tree}/.mcp.json`]: PULLED });
    fs.utimesSync(sandbox.path(LOCAL), 0, 0);
    await send('PostToolUse', { cwd: sandbox.path(tree) });
    expect([await startedByPlainClaude(sandbox, tree), await startedByPlainClaude(sandbox)]).toEqual([
      ['ok'],
      ['ok', 'changed'],
    ]);
    expect(fs.statSync(sandbox.path(LOCAL)).mtimeMs).toBeGreaterThan(0);

    fs.utimesSync(sandbox.path(LOCAL), 0, 0);
    const { hookSpecificOutput } = await send('FileChanged', {
      cwd: sandbox.path(tree),
      file_path: sandbox.path(LOCAL),
    });
    expect(hookSpecificOutput.watchPaths).toContain(sandbox.path(`${tree}/.mcp.json`));
    // Another touch would go round for ever.
    expect(fs.statSync(sandbox.path(LOCAL)).mtimeMs).toBe(0);
  });
});
