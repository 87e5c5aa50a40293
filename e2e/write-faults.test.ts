import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { basename, dirname } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { contents, LOCAL, MCP, mcpServers, PINS, STATE } from './support/files.ts';
import { BIN, MCPCTL, onNode, TRUSTED, type RunOptions, type Sandbox } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';

const isRoot = process.getuid?.() === 0;
const canMount = isRoot && spawnSync('unshare', ['--mount', 'true']).status === 0;
const padding = 'x'.repeat(100_000);

/** Root may write anything, so for root the bin is copied where anyone can read it, and run as `nobody`. */
function unprivileged(sandbox: Sandbox): RunOptions {
  if (!isRoot) return {};
  fs.cpSync(dirname(BIN), sandbox.path('dist'), {
    recursive: true,
    filter: (path) => !path.endsWith('native') || path === dirname(BIN),
  });
  spawnSync('chown', ['-R', '65534:65534', sandbox.root]);
  return { program: [sandbox.path(`dist/${basename(BIN)}`)], user: 65534 };
}

async function expectRefusal(sandbox: Sandbox, args: string[], options: RunOptions, cause: string) {
  const before = contents(sandbox);
  expect(await sandbox.run(args, options)).toEqual({ exit: 1, stdout: '', stderr: expect.stringContaining(cause) });
  expect(contents(sandbox)).toEqual(before);
}

describe('kill -9', () => {
  // Dies at the nth change to the file system; in the middle of it, if that is a write.
  const KILLER = `
    const fs = require('node:fs');
    let left = Number(process.env.DIE_AT);
    for (const name of ['mkdirSync', 'writeFileSync', 'fsyncSync', 'renameSync', 'linkSync', 'unlinkSync', 'rmdirSync']) {
      const original = fs[name];
      fs[name] = (...args) => {
        if (--left !== 0) return original(...args);
        if (name === 'writeFileSync') original(args[0], args[1].slice(0, args[1].length / 2));
        process.kill(process.pid, 'SIGKILL');
      };
    }`;

  test.each([
    [['add', '-s', 'user', 'new', 'command'], [STATE]],
    [
      ['approve', 'a'],
      [LOCAL, PINS],
    ],
  ])('at any point of %j leaves each file old or new, and the next write cleans up', async (args, paths) => {
    const files = { ...TRUSTED, [MCP]: mcpServers('a', 'b'), [LOCAL]: { model: 'opus' }, 'killer.cjs': KILLER };
    const read = (sandbox: Sandbox) => paths.map((path) => contents(sandbox)[path]?.replaceAll(sandbox.root, ''));
    const whole = scratch(files);
    const old = read(whole);
    await whole.run(args);

    let point = 1;
    for (; ; point++) {
      const sandbox = scratch(files);
      const program = onNode('--require', sandbox.path('killer.cjs'));
      if ((await sandbox.run(args, { program, env: { DIE_AT: String(point) } })).exit !== 'SIGKILL') break;
      read(sandbox).forEach((text, index) => expect([old[index], read(whole)[index]]).toContain(text));

      const leftovers = () => Object.keys(contents(sandbox)).filter((path) => /\.lock|tmp/.test(path));
      for (const path of leftovers()) fs.utimesSync(sandbox.path(path), 0, 0);
      expect((await sandbox.run(args.map((arg) => ({ new: 'next', a: 'b' })[arg] ?? arg))).exit).toBe(0);
      expect(leftovers()).toEqual([]);
    }
    expect(point).toBeGreaterThan(5);
  });
});

describe('a disk without room', () => {
  test('a write that is cut short changes no file of the command', async () => {
    const sandbox = scratch({ ...TRUSTED, [MCP]: mcpServers('a'), [LOCAL]: { padding } });
    const program = ['sh', '-c', 'ulimit -f 20; exec "$@"', 'sh', ...MCPCTL];
    await expectRefusal(sandbox, ['approve', 'a'], { program }, `${LOCAL}: the file would be too large (EFBIG)`);
  });

  (canMount ? test : test.skip).each([
    ['nearly full', 'size=160k', 'ENOSPC'],
    ['full', 'size=100k', 'ENOSPC'],
    ['read-only', 'ro', 'EROFS'],
  ])('a %s disk gives the true cause (needs root, to mount one)', async (_, option, cause) => {
    const sandbox = scratch({ state: { padding } });
    const script = `mount -t tmpfs disk ~ && cp ../state ~/.claude.json && mount -o remount,${option} ~ || exit 9
      "$@"; echo "exit $?"; cmp ../state ~/.claude.json; ls -A ~`;
    const program = ['unshare', '--mount', 'sh', '-c', script, 'sh', ...MCPCTL];
    const { stdout, stderr } = await sandbox.run(['add', 'docs', 'command'], { program });
    expect([stdout, stderr]).toEqual(['exit 1\n.claude.json\n', expect.stringContaining(cause)]);
  });
});

(canMount ? describe : describe.skip)('a file that is mounted singly (needs root, to mount one)', () => {
  const READ_ONLY_HOME = 'mount --bind ~ ~ && mount -o remount,ro,bind ~ &&';
  const inNamespace = (script: string) => ({ program: ['unshare', '--mount', 'sh', '-c', script, 'sh', ...MCPCTL] });

  test.each([
    ['writable', ''],
    ['read-only', READ_ONLY_HOME],
  ])('in a %s folder takes every edit, and nothing is left behind', async (_, setUp) => {
    const sandbox = scratch({ host: mcpServers('old'), [STATE]: '' });
    const script = `${setUp} mount --bind ../host ~/.claude.json || exit 9
      for name in a b c d; do "$@" add -s user $name command & done; wait; "$@" remove old`;
    expect(await sandbox.run([], inNamespace(script))).toMatchObject({ exit: 0, stderr: '' });
    expect(Object.keys(sandbox.json('host').mcpServers).sort()).toEqual(['a', 'b', 'c', 'd']);
    expect(fs.readdirSync(sandbox.path('home'))).toEqual(['.claude.json']);
    expect(fs.readdirSync(sandbox.path('tmp'))).toEqual([]);
  });

  test('on a full disk loses nothing, and the pin that was written first is taken back', async () => {
    const fourKiB = `{"padding":"${'x'.repeat(4096 - 14)}"}`;
    const sandbox = scratch({ ...TRUSTED, [MCP]: mcpServers('a'), [LOCAL]: '', old: fourKiB, 'disk/.keep': '' });
    const before = contents(sandbox);
    const script = `mount -t tmpfs -o size=4k disk ../disk && cp ../old ../disk/file || exit 9
      mount --bind ../disk/file .claude/settings.local.json; "$@" approve a; echo "exit $?"; cmp ../old ../disk/file`;
    const { stdout, stderr } = await sandbox.run([], inNamespace(script));
    expect([stdout, stderr]).toEqual(['exit 1\n', expect.stringContaining('ENOSPC')]);
    expect(contents(sandbox)).toEqual(before);
  });
});

test("a worktree whose .claude is a link to the main checkout's can reject, approve and reset", async () => {
  const sandbox = scratch({ ...TRUSTED, [MCP]: mcpServers('a') });
  for (const line of ['init', 'add .', 'commit -m start', 'worktree add ../tree']) {
    sandbox.git('project', ...line.split(' '));
  }
  sandbox.write({ [LOCAL]: { enabledMcpjsonServers: ['a'] } });
  fs.symlinkSync('../project/.claude', sandbox.path('tree/.claude'));
  for (const [line, stored] of [
    ['reject a', { enabledMcpjsonServers: [], disabledMcpjsonServers: ['a'] }],
    ['approve a', { enabledMcpjsonServers: ['a'], disabledMcpjsonServers: [] }],
    ['reset-project-choices', {}],
  ]) {
    expect((await sandbox.run(line.split(' '), { cwd: 'tree' })).exit).toBe(0);
    expect(sandbox.json(LOCAL)).toEqual(stored);
  }
});

describe('permissions', () => {
  test('a read-only file is not replaced', async () => {
    const sandbox = scratch({ ...TRUSTED, [MCP]: mcpServers('a'), [LOCAL]: {} });
    fs.chmodSync(sandbox.path(LOCAL), 0o444);
    await expectRefusal(sandbox, ['approve', 'a'], {}, `${LOCAL}: the file is read-only`);
  });

  test('a file that cannot be created stops the whole command', async () => {
    const sandbox = scratch({ ...TRUSTED, [MCP]: mcpServers('a'), 'project/.claude/settings.json': {} });
    const options = unprivileged(sandbox);
    fs.chmodSync(sandbox.path('project/.claude'), 0o555);
    await expectRefusal(sandbox, ['approve', 'a'], options, `${LOCAL}: permission denied`);
    fs.chmodSync(sandbox.path('project/.claude'), 0o755);
  });

  test('a writable file in a read-only folder is written in place', async () => {
    const sandbox = scratch({ ...TRUSTED, [MCP]: mcpServers('a'), [LOCAL]: {} });
    const options = unprivileged(sandbox);
    fs.chmodSync(sandbox.path('project/.claude'), 0o555);
    const { exit } = await sandbox.run(['approve', 'a'], options);
    fs.chmodSync(sandbox.path('project/.claude'), 0o755);
    expect([exit, sandbox.json(LOCAL)]).toEqual([0, { enabledMcpjsonServers: ['a'] }]);
    expect(fs.readdirSync(sandbox.path(dirname(PINS)))).toEqual(['pins.json']);
  });

  test('a settings file that cannot be read lets no project server start', async () => {
    const sandbox = scratch({
      [MCP]: mcpServers('a'),
      [LOCAL]: {},
      'home/.claude/settings.json': { enableAllProjectMcpServers: true },
    });
    const options = unprivileged(sandbox);
    fs.chmodSync(sandbox.path(LOCAL), 0);
    const { stdout, stderr } = await sandbox.run(['list'], options);
    expect([stdout, stderr]).toEqual([
      expect.stringContaining('Pending'),
      expect.stringMatching(/settings.local.json.*permission denied/),
    ]);
  });
});

describe("a repository's symlink never redirects a write", () => {
  test.each([
    [LOCAL, 'elsewhere/file', ['approve', 'a']],
    [LOCAL, 'elsewhere/absent', ['reject', 'a']],
    ['project/.claude', 'elsewhere', ['reject', 'a']],
    ['project/.claude', 'elsewhere/absent', ['reject', 'a']],
    [MCP, 'elsewhere/file', ['remove', 'a']],
  ])('from %s to %s', async (link, target, args) => {
    const sandbox = scratch({
      ...TRUSTED,
      'home/elsewhere/file': mcpServers('a'),
      ...(link === MCP ? {} : { [MCP]: mcpServers('a') }),
    });
    fs.mkdirSync(dirname(sandbox.path(link)), { recursive: true });
    fs.symlinkSync(sandbox.path(`home/${target}`), sandbox.path(link));
    await expectRefusal(sandbox, args, {}, 'symlink');
  });

  test('from the name of our temporary file', async () => {
    const sandbox = scratch({ 'home/victim': 'mine' });
    fs.symlinkSync(sandbox.path('home/victim'), sandbox.path(`${MCP}.mcpctl-tmp`));
    expect((await sandbox.run(['add', '-s', 'project', 'a', 'command'])).exit).toBe(0);
    expect(sandbox.read('home/victim')).toBe('mine');
  });
});
