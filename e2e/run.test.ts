import { once } from 'node:events';
import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { LOCAL, MCP, mcpServers, PINS, STATE } from './support/files.ts';
import { TRUSTED, type Files, type Sandbox } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';
import { onTerminal } from './support/terminal.ts';

// Like Claude Code under -p: only the last --settings counts, and every server that it does not reject starts.
const CLAUDE = `
const fs = require('node:fs');
const args = process.argv.slice(2);
const flags = args.slice(0, args.includes('--') ? args.indexOf('--') : undefined);
const value = flags.flatMap((arg, at) => arg === '--settings' ? flags[at + 1] : arg.match(/^--settings=(.*)/s)?.[1] ?? []).at(-1) ?? '{}';
const mode = value.startsWith('{') ? undefined : fs.statSync(value).mode & 0o777;
const settings = JSON.parse(mode ? fs.readFileSync(value, 'utf8') : value);
const names = Object.keys(JSON.parse(fs.readFileSync('.mcp.json', 'utf8')).mcpServers);
const started = names.filter((name) => !settings.disabledMcpjsonServers?.includes(name));
console.log(JSON.stringify({ args, mode, settings, started }));
`;

/** `ok` is approved, `changed` was approved as something else, and `pending` never. */
async function project(files: Files = {}) {
  const sandbox = scratch({ ...TRUSTED, [MCP]: mcpServers('ok', 'changed', 'pending') });
  sandbox.install('claude', CLAUDE);
  await sandbox.run(['approve', 'ok', 'changed']);
  sandbox.write({
    [MCP]: { mcpServers: { ...mcpServers('ok', 'pending').mcpServers, changed: { command: 'other' } } },
    ...files,
  });
  return sandbox;
}

async function seenByClaude(sandbox: Sandbox, ...args: string[]) {
  return JSON.parse((await sandbox.run(['run', ...args])).stdout);
}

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
      { model: 'opus', disabledMcpjsonServers: ['old', 'pending', 'changed'] },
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

  test.each<[string, Files, string[], string]>([
    ['settings that Claude Code would skip', {}, ['--settings', '{"model":5}'], '"model" must be a string'],
    ['a broken settings file of the user', { 'project/own.json': '{' }, ['--settings', 'own.json'], 'own.json:1'],
    [
      'a .mcp.json whose names it cannot read',
      { [MCP]: Buffer.from('{"mcpServers":{"é":{}}}', 'latin1') },
      [],
      'not UTF-8',
    ],
  ])('does not start claude with %s', async (_, files, args, cause) => {
    const result = await (await project(files)).run(['run', '-p', ...args]);
    expect(result).toEqual({ exit: 1, stdout: '', stderr: expect.stringContaining(cause) });
  });

  test.each([
    [
      '✘ Rejected (see disabledMcpjsonServers in settings)',
      { exit: 0, stdout: expect.stringContaining('"started":["ok"]') },
    ],
    [
      '⏸ Pending approval',
      { exit: 1, stdout: '', stderr: expect.stringContaining('among these keys: newKey, sandbox.network') },
    ],
  ])('asks claude about keys that it cannot check, and heeds "%s"', async (status, expected) => {
    const sandbox = await project();
    sandbox.install('claude', `if (process.argv.includes('get')) console.log('  Status: ${status}'); else {${CLAUDE}}`);
    expect(
      await sandbox.run(['run', '-p', '--settings', '{"model":"opus","newKey":1,"sandbox":{"network":1}}']),
    ).toMatchObject(expected);
  });

  test.each(['attach abc', 'stop abc', 'remote-control --help'])('leaves `%s` as it is', async (args) => {
    expect((await seenByClaude(await project(), ...args.split(' '))).args).toEqual(args.split(' '));
  });

  test('starts Remote Control only once nothing is left to block', async () => {
    const sandbox = await project();
    expect(await sandbox.run(['run', 'remote-control'])).toMatchObject({
      exit: 1,
      stderr: expect.stringContaining('first: pending, changed'),
    });
    await sandbox.run(['reject', 'pending', 'changed']);
    expect((await seenByClaude(sandbox, 'remote-control')).args).toEqual(['remote-control']);
  });

  test('pins what other settings approved, so that its change is noticed', async () => {
    const sandbox = scratch({ ...TRUSTED, [MCP]: mcpServers('a'), [LOCAL]: { enabledMcpjsonServers: ['a'] } });
    sandbox.install('claude', CLAUDE);
    expect(await seenByClaude(sandbox, '-p')).toMatchObject({ args: ['-p'], started: ['a'] });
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

  test.each(['-p', 'mcp list', '--version'])('but not for %s', async (args) => {
    const terminal = onTerminal(await project(), ['run', ...args.split(' ')]);
    expect(await terminal.waitFor('"started":["ok"]')).not.toContain('❯');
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
