import { once } from 'node:events';
import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { LOCAL, MCP, mcpServers, PINS, STATE } from './support/files.ts';
import { installClaude, pulledProject as project, seenByClaude } from './support/gate.ts';
import { TRUSTED, type Files } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';
import { onTerminal } from './support/terminal.ts';

describe('the gate', () => {
  test('lets only the approved, unchanged server start, and passes every argument on', async () => {
    const args = ['-p', 'a "b"', '--help', '', '-v', 'help', '--', '--settings', 'x'];
    const seen = await seenByClaude(await project(), ...args);
    expect(seen).toMatchObject({ started: ['ok'], args: [expect.stringMatching(/^--settings=/), ...args] });
  });

  test("merges the last of the user's inline settings", async () => {
    const own = '--settings={"model":"opus","disabledMcpjsonServers":"old"}';
    const { settings, started } = await seenByClaude(await project(), '--settings', '{"model":"first"}', '-p', own);
    expect([settings, started]).toEqual([
      expect.objectContaining({ model: 'opus', disabledMcpjsonServers: ['old', 'pending', 'changed'] }),
      ['ok'],
    ]);
  });

  test("keeps the contents of the user's settings file off the command line, and cleans up", async () => {
    const sandbox = await project({ 'project/own.json': { env: { API_KEY: 's3cr3t' } } });
    const { args, ...seen } = await seenByClaude(sandbox, '-p', '--settings', 'own.json');
    expect(seen).toMatchObject({ started: ['ok'], mode: 0o600, settings: { env: { API_KEY: 's3cr3t' } } });
    expect(args.join()).not.toContain('s3cr3t');
    expect(fs.readdirSync(sandbox.path('tmp'))).toEqual([]);
  });

  test('holds more names than a command line can', async () => {
    const names = Array.from({ length: 10_000 }, (_, index) => `a-server-named-${index}`);
    expect((await seenByClaude(await project({ [MCP]: mcpServers('ok', ...names) }), '-p')).started).toEqual(['ok']);
  });

  test.each([LOCAL, STATE, PINS])('blocks every project server while %s is broken', async (path) => {
    const { stdout, stderr } = await (await project({ [path]: '{' })).run(['run', '-p']);
    expect(JSON.parse(stdout).started).toEqual([]);
    expect(stderr).toContain(path);
  });

  test.each<[string, Files, string, string, string[]]>([
    ['a value that we know to be bad', {}, '{"model":5}', '"model"', ['ok']],
    ['a value that only Claude Code knows to be bad', {}, '{"refusedByClaude":true}', 'would skip --settings', ['ok']],
    ['a syntax error', { 'project/own.json': '{' }, 'own.json', 'own.json', []],
  ])("drops the user's settings, which would void ours, for %s", async (_, files, own, cause, expected) => {
    const { stdout, stderr } = await (await project(files)).run(['run', '-p', '--settings', own]);
    const { started, settings } = JSON.parse(stdout);
    expect([started, Object.keys(settings)]).toEqual([
      expected,
      ['disableAllHooks', 'disabledMcpjsonServers', 'hooks'],
    ]);
    expect(stderr).toContain(cause);
  });

  test('also holds the servers if Claude Code does not say whether it takes the settings', async () => {
    const sandbox = await project();
    const own = {
      allowedMcpServers: [{ serverName: 'ok' }, { serverName: 'changed' }, { serverName: 'pending' }],
      refusedByClaude: true,
    };
    const seen = await seenByClaude(sandbox, '-p', '--settings', JSON.stringify(own));
    expect(seen).toMatchObject({ settings: own, started: ['ok'] });
  });

  test("keeps a background session's settings file after the command has ended", async () => {
    const { args, started } = await seenByClaude(await project(), '--bg', 'hi', '--settings', '{"model":"opus"}');
    const kept = JSON.parse(fs.readFileSync(args[0].replace('--settings=', ''), 'utf8'));
    expect([started, kept]).toMatchObject([['ok'], { model: 'opus', disabledMcpjsonServers: ['pending', 'changed'] }]);
  });

  test.each(['attach abc', 'stop abc', 'remote-control --help'])('leaves `%s` as it is', async (args) => {
    expect((await seenByClaude(await project(), ...args.split(' '))).args).toEqual(args.split(' '));
  });

  test('holds servers for Remote Control, which takes no flags', async () => {
    expect(await seenByClaude(await project(), 'remote-control')).toMatchObject({
      args: ['remote-control'],
      started: ['ok'],
    });
  });

  test('pins what other settings approved, so that its change is noticed', async () => {
    const sandbox = scratch({ ...TRUSTED, [MCP]: mcpServers('a'), [LOCAL]: { enabledMcpjsonServers: ['a'] } });
    installClaude(sandbox);
    const { stdout, stderr } = await sandbox.run(['run', '-p']);
    expect([JSON.parse(stdout).started, stderr]).toEqual([['a'], expect.stringMatching(/pinned as they stand.*: a\n/)]);
    sandbox.write({ [MCP]: { mcpServers: { a: { command: 'other' } } } });
    expect((await seenByClaude(sandbox, '-p')).started).toEqual([]);
  });
});

describe('on a terminal', () => {
  test('the review comes first', async () => {
    const terminal = onTerminal(await project({ [MCP]: mcpServers('ok', 'pending') }), ['run']);
    await terminal.waitFor('❯ Decide later');
    terminal.press('down', 'enter');
    await terminal.waitFor('"started":["ok","pending"]');
    expect(await terminal.exit).toBe(0);
  });

  test.each(['-p', 'mcp list', '--version', '--output-format stream-json --verbose --input-format stream-json'])(
    'but not for %s',
    async (args) => {
      const terminal = onTerminal(await project(), ['run', ...args.split(' ')]);
      expect(await terminal.waitFor('"started":')).not.toContain('❯');
    },
  );

  test.each<[string, Files, boolean]>([
    ['and Claude Code will ask too', {}, false],
    [
      "without the folder's settings where Claude Code would not ask",
      { '{ROOT}': { hasTrustDialogAccepted: true } },
      true,
    ],
  ])('claude starts when trust is declined, %s', async (_, projects, isLeftOut) => {
    const terminal = onTerminal(await project({ [STATE]: { projects } }), ['run']);
    await terminal.waitFor("❯ Don't trust");
    terminal.press('enter');
    expect((await terminal.waitFor('"started":[]')).includes('"--setting-sources=user"')).toBe(isLeftOut);
    expect(await terminal.exit).toBe(0);
  });

  test('claude starts behind the gate when the answers cannot be saved', async () => {
    const sandbox = await project({ [MCP]: mcpServers('ok', 'pending') });
    const terminal = onTerminal(sandbox, ['run']);
    await terminal.waitFor('❯ Decide later');
    sandbox.write({ [STATE]: '{' });
    terminal.press('down', 'enter');
    expect(await terminal.waitFor('"started":[]')).toContain('stay blocked');
  });

  test('Ctrl-C in the review starts nothing', async () => {
    const terminal = onTerminal(await project(), ['run']);
    await terminal.waitFor('❯');
    terminal.press('ctrlC');
    expect([await terminal.exit, terminal.screen()]).toEqual([130, expect.not.stringContaining('started')]);
  });
});

describe('claude stands in our place', () => {
  function withClaude(source: string) {
    const sandbox = scratch();
    sandbox.install('claude', source);
    return sandbox;
  }

  test('for streams and exit status', async () => {
    const sandbox = withClaude("process.stdin.pipe(process.stdout); console.error('aside'); process.exitCode = 7;");
    expect(await sandbox.run(['run'], { stdin: 'prompt' })).toEqual({ exit: 7, stdout: 'prompt', stderr: 'aside\n' });
  });

  test.each(['SIGINT', 'SIGTERM', 'SIGHUP'] as const)('for a %s that it handles', async (signal) => {
    const sandbox = withClaude(
      `process.on('${signal}', () => process.exit(42)); console.log('ready'); setInterval(() => {}, 1000);`,
    );
    const { child, done } = sandbox.start(['run']);
    await once(child.stdout, 'data');
    child.kill(signal);
    expect((await done).exit).toBe(42);
  });

  test('for a signal that ends it', async () => {
    expect((await withClaude("process.kill(process.pid, 'SIGTERM');").run(['run'])).exit).toBe('SIGTERM');
  });

  test.each([
    [
      ['serve', '--verbose'],
      ['mcp', 'serve', '--verbose'],
    ],
    [
      ['--settings={}', 'add', '--web', 'docs', 'https://example.com'],
      ['--settings={}', 'mcp', 'add', '--web', 'docs', 'https://example.com'],
    ],
  ])('for %j', async (args, handedOn) => {
    const { stdout } = await withClaude('console.log(JSON.stringify(process.argv.slice(2)));').run(args);
    expect(JSON.parse(stdout)).toEqual(handedOn);
  });

  test('unless only the working folder has one', async () => {
    const result = await withClaude('').run(['serve'], { cwd: 'bin', env: { PATH: '.:' } });
    expect(result).toEqual({ exit: 1, stdout: '', stderr: expect.stringContaining('no `claude` on PATH') });
  });
});
