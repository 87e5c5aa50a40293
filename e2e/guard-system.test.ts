// `guard install --system` into a scratch managed folder, and its policy helper as sh runs it.
import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { LOCAL, MCP, mcpServers, PINS } from './support/files.ts';
import { approvedProject, commitAll, PULLED, pulledProject } from './support/gate.ts';
import { runInProcess } from './support/in-process.ts';
import type { Sandbox } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';

const HELPER = 'managed/mcpctl-guard';
const DROP_IN = 'managed/managed-settings.d/00-mcpctl-guard.json';
const INSTALL = ['guard', 'install', '--system'];
const NO_SERVER = {
  allowedMcpServers: [],
  allowManagedMcpServersOnly: true,
  hooks: expect.objectContaining({
    SessionStart: expect.arrayContaining([
      { hooks: [{ type: 'command', command: expect.stringContaining('allows no MCP server') }] },
    ]),
  }),
};

function program(sandbox: Sandbox, path: string, source: string): string {
  sandbox.write({ [path]: `#!/bin/sh\n${source}\n` });
  fs.chmodSync(sandbox.path(path), 0o755);
  return sandbox.path(path);
}

/** With a `sudo` that runs its command as it is, which the scratch folder allows. */
async function installed(sandbox: Sandbox, options: { self?: string[]; uid?: number } = {}): Promise<Sandbox> {
  program(sandbox, 'bin/sudo', 'exec "$@"');
  expect(await runInProcess(sandbox, INSTALL, options)).toMatchObject({ exit: 0 });
  return sandbox;
}

/** Like Claude Code, runs the helper in `/`, from a process that has the project's folder and these arguments. */
async function helperOutput(sandbox: Sandbox, ...args: string[]) {
  const source = `require('node:child_process').execFileSync(process.env.HELPER, { cwd: '/', stdio: 'inherit' });`;
  sandbox.install('starting', source);
  const env = { HELPER: sandbox.json(DROP_IN).policyHelper.path };
  const { exit, stdout, stderr } = await sandbox.run(args, { program: [sandbox.path('bin/starting')], env });
  expect([exit, stderr]).toEqual([0, '']);
  return JSON.parse(stdout);
}

const policy = async (sandbox: Sandbox, ...args: string[]) => (await helperOutput(sandbox, ...args)).managedSettings;

describe('the policy', () => {
  test("blocks what the gate does, in Claude Code's folder and by its arguments", async () => {
    const sandbox = await installed(await pulledProject());
    for (const args of [['-p'], ['--setting-sources=project'], ['--settings', 'missing.json'], ['respawn', 'abc']]) {
      expect(await policy(sandbox, ...args)).toMatchObject({
        disabledMcpjsonServers: ['pending', 'changed'],
        hooks: { FileChanged: [{}] },
      });
    }
    expect(await policy(sandbox, 'mcp', 'list')).toEqual({ disabledMcpjsonServers: ['changed'] });
    sandbox.write({ [PINS]: '{' });
    expect((await policy(sandbox)).disabledMcpjsonServers).toEqual(['ok', 'pending', 'changed']);
    sandbox.write({ [MCP]: Buffer.from('{"mcpServers":{"é":{}}}', 'latin1') });
    expect(await policy(sandbox)).toMatchObject(NO_SERVER);
  });

  test("covers a worktree's base", async () => {
    const sandbox = await installed(await pulledProject());
    commitAll(sandbox);
    sandbox.write({ [MCP]: mcpServers('ok', 'changed') });
    expect((await policy(sandbox, '-w')).disabledMcpjsonServers).toEqual(['pending', 'changed']);
  });

  test("keeps a hold beside the launcher's --settings, and releases it once the server matches again", async () => {
    const sandbox = await installed(await approvedProject());
    const approved = sandbox.read(MCP);
    sandbox.write({ [MCP]: PULLED });
    await sandbox.run(['guard', 'sync']);
    await policy(sandbox, '--settings={"disabledMcpjsonServers":["pending","changed"]}');
    expect(sandbox.json(LOCAL).disabledMcpjsonServers).toContain('changed');
    sandbox.write({ [MCP]: approved });
    await policy(sandbox);
    expect(sandbox.json(LOCAL).disabledMcpjsonServers).toBeUndefined();
  });
});

describe('the helper', () => {
  const OURS = `echo '{"managedSettings":{"ours":{}}}'`;

  async function withMcpctl(source: string, uid?: number) {
    const sandbox = scratch();
    const self = [program(sandbox, 'it\'s "$HOME" `x`\n/mcpctl', source)];
    return { sandbox: await installed(sandbox, { self, uid }), self };
  }

  test('runs mcpctl from an odd path, and stands aside once that is gone', async () => {
    const { sandbox, self } = await withMcpctl(OURS);
    expect(await policy(sandbox)).toEqual({ ours: {} });
    fs.rmSync(self[0]!);
    expect(await helperOutput(sandbox)).toEqual({});
    expect(await runInProcess(sandbox, ['guard', 'status'])).toMatchObject({
      exit: 1,
      stdout: expect.stringContaining('is missing'),
    });
  });

  test.each([
    ['fails', `${OURS}; echo oops >&2; exit 1`],
    ['prints junk', 'echo junk'],
    ['prints nothing', ''],
    ['hangs', 'exec sleep 100'],
  ])('allows no server if mcpctl %s', async (_, source) => {
    expect(await policy((await withMcpctl(source)).sandbox)).toEqual(NO_SERVER);
  });

  test('does nothing for another user, who can neither replace nor remove it', async () => {
    const { sandbox } = await withMcpctl(OURS, 4242);
    expect(await helperOutput(sandbox)).toEqual({});
    expect((await runInProcess(sandbox, INSTALL, { uid: 4243 })).stderr).toContain('ID 4242');
    await runInProcess(sandbox, ['guard', 'uninstall'], { uid: 4243 });
    expect(sandbox.exists(HELPER)).toBe(true);
  });

  test.each([
    ['managed-settings.json', { deniedMcpServers: [] }],
    ['managed-settings.json', { policyHelper: null }],
    ['managed-settings.d/10-team.json', {}],
    ['managed-settings.d/a copy of ours.json', { policyHelper: { path: `{ROOT}/${HELPER}` } }],
    ['managed-mcp.json', {}],
  ])('leaves a later %s in force', async (name, content) => {
    const { sandbox } = await withMcpctl(OURS);
    sandbox.write({ [`managed/${name}`]: content });
    expect(await helperOutput(sandbox)).toEqual({});
    expect(await runInProcess(sandbox, ['guard', 'status'])).toMatchObject({
      exit: 1,
      stdout: expect.stringContaining(name),
    });
  });

  test("runs the organization's own helper, which our drop-in hides", async () => {
    const { sandbox } = await withMcpctl(OURS);
    const path = program(sandbox, 'their helper', `echo '{"managedSettings":{"theirs":true}}'`);
    const text = JSON.stringify({ policyHelper: { timeoutMs: 900, path } }, null, 2);
    sandbox.write({ 'managed/managed-settings.json': text.replaceAll('/', '\\/').replaceAll('\n', '\r\n') });
    expect(await policy(sandbox)).toEqual({ theirs: true });
  });

  test('is not run by our own commands', async () => {
    const { sandbox } = await withMcpctl(OURS);
    program(sandbox, HELPER, 'touch {ROOT}/ran');
    expect([(await runInProcess(sandbox, ['list'])).exit, sandbox.exists('ran')]).toEqual([0, false]);
  });
});

describe('installing', () => {
  test('twice is harmless, and uninstalling leaves nothing', async () => {
    const sandbox = await installed(await installed(scratch()));
    const files = fs.readdirSync(sandbox.path('managed'), { recursive: true }).map(String);
    expect(files.sort()).toEqual(['managed-settings.d', 'managed-settings.d/00-mcpctl-guard.json', 'mcpctl-guard']);
    expect((await runInProcess(sandbox, ['guard', 'status'])).exit).toBe(0);
    expect((await runInProcess(sandbox, ['guard', 'uninstall'])).exit).toBe(0);
    expect(sandbox.exists('managed')).toBe(false);
  });

  test.each([
    ['is refused', { 'bin/sudo': 'exit 1' }],
    ['fails half way', { 'bin/sudo': 'exec "$@"', 'bin/mv': 'case $2 in *.json) exit 1 ;; esac; exec /bin/mv "$@"' }],
  ])('shows the files first, and leaves nothing if sudo %s', async (_, programs) => {
    const sandbox = scratch();
    for (const [path, source] of Object.entries(programs)) program(sandbox, path, source);
    const { exit, stderr } = await runInProcess(sandbox, INSTALL, { uid: 4242 });
    expect([exit, sandbox.exists('managed')]).toEqual([1, false]);
    expect(stderr).toMatch(/#!\/bin\/sh[^]*"policyHelper"[^]*sudo failed/);
  });

  test('is refused without sudo, on Windows, and beside other managed settings', async () => {
    const sandbox = scratch();
    const refusal = async (options = {}) => (await runInProcess(sandbox, INSTALL, options)).stderr;
    expect(await refusal({ uid: 4242, env: { PATH: sandbox.path('bin') } })).toContain('no `sudo`');
    expect(await refusal({ platform: 'win32' })).toContain('Linux and macOS only');
    sandbox.write({ 'managed/managed-settings.json': {} });
    expect(await refusal()).toContain('managed-settings.json');
    expect(fs.readdirSync(sandbox.path('managed'))).toEqual(['managed-settings.json']);
  });
});
