import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { contents, LOCAL, MCP, mcpServers, PINS, STATE } from './support/files.ts';
import { MCPCTL, TRUSTED } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';

const MIB = 1024 * 1024;
const POSITIONS = [MCP, LOCAL, STATE, PINS, 'project/.claude/settings.json', 'home/.claude/settings.json'];
/** On Node, too little for any of the oversized files. */
const SMALL_HEAP = { env: { NODE_OPTIONS: '--max-old-space-size=32' } };

async function expectNamed(path: string, make: (absolute: string) => void, cause: string) {
  const sandbox = scratch();
  fs.mkdirSync(dirname(sandbox.path(path)), { recursive: true });
  make(sandbox.path(path));
  const { exit, stderr } = await sandbox.run(['list'], SMALL_HEAP);
  expect([exit, stderr.trimEnd().split('\n')]).toEqual([
    path === STATE ? 1 : 0,
    [expect.stringContaining(sandbox.path(path))],
  ]);
  expect(stderr).toContain(cause);
}

describe.each(POSITIONS)('as %s', (path) => {
  test.each<[string, (absolute: string) => void, string]>([
    ['a FIFO', (at) => void execFileSync('mkfifo', [at]), 'not a regular file'],
    ['a folder', (at) => fs.mkdirSync(at), 'is a folder'],
    ['a dangling link', (at) => fs.symlinkSync('absent', at), 'dangling symlink'],
    ['a link to a device', (at) => fs.symlinkSync('/dev/zero', at), 'not a regular file'],
    ['UTF-16', (at) => fs.writeFileSync(at, '\uFEFF{}', 'utf16le'), 'UTF-16'],
    ['deep nesting', (at) => fs.writeFileSync(at, `{"a":${'['.repeat(9999)}${']'.repeat(9999)}}`), 'limit of 256'],
  ])('%s gets one message', (_, make, cause) => expectNamed(path, make, cause));
});

test.each([
  [MCP, 2],
  [LOCAL, 16],
  [STATE, 256],
])('%s is refused past %d MiB', (path, limit) => {
  const makeSparse = (at: string) => {
    fs.writeFileSync(at, '{}');
    fs.truncateSync(at, limit * MIB + 1);
  };
  return expectNamed(path, makeSparse, `limit of ${limit} MiB`);
});

test('nesting is refused before it is parsed', () => {
  const text = `{"a":${'['.repeat(4e6)}${']'.repeat(4e6)}}`;
  return expectNamed(LOCAL, (at) => fs.writeFileSync(at, text), 'limit of 256');
});

test('endless JSON on stdin is refused', async () => {
  const program = ['sh', '-c', 'yes 2>/dev/null | "$@"', 'sh', ...MCPCTL];
  expect(await scratch().run(['add-json', 'a', '-'], { program })).toEqual({
    exit: 1,
    stdout: '',
    stderr: expect.stringContaining('limit of 16 MiB'),
  });
});

test('a FIFO as .git does not block', async () => {
  const sandbox = scratch({ [MCP]: mcpServers('a') });
  execFileSync('mkfifo', [sandbox.path('project/.git')]);
  expect((await sandbox.run(['list'])).stdout).toContain('Pending');
});

test('commands that only read write nothing', async () => {
  const sandbox = scratch({ ...TRUSTED, [MCP]: mcpServers('a', 'b'), [LOCAL]: { enabledMcpjsonServers: ['a'] } });
  const before = contents(sandbox);
  for (const args of [['list'], ['get', 'a'], ['explain'], ['doctor'], ['--help'], ['completion', '--', 'get', '']]) {
    await sandbox.run(args);
  }
  expect(contents(sandbox)).toEqual(before);
});

describe('files as people save them', () => {
  const clean = (value: object) => `${JSON.stringify(value, null, 2)}\n`;
  const VARIANTS: Record<string, (text: string) => string> = {
    'a byte order mark': (text) => `\uFEFF${text}`,
    CRLF: (text) => text.replaceAll('\n', '\r\n'),
    tabs: (text) => text.replaceAll('  ', '\t'),
    'four spaces': (text) => text.replaceAll('  ', '    '),
    'no final newline': (text) => text.trimEnd(),
    comments: (text) => `// 設定\n${text.replace('{\n', '{ /* café */\n')}`,
    'a trailing comma': (text) => text.replace(/("note": .*)\n/, '$1,\n'),
  };

  test.each(Object.entries(VARIANTS))('with %s read like clean ones, and keep it through edits', async (_, vary) => {
    const note = 'naïve — Привет 🙂';
    const servers = { café: { command: 'ünï', args: ['日本語'] } };
    const [mcp, local] = ['my prøject/.mcp.json', 'my prøject/.claude/settings.local.json'];
    const sandbox = scratch({
      [mcp]: vary(clean({ mcpServers: servers, note })),
      [local]: vary(clean({ disabledMcpjsonServers: ['old'], note })),
    });
    const run = (...args: string[]) => sandbox.run(args, { cwd: 'my prøject' });

    expect((await run('list', '--no-health')).stdout).toBe(
      'café: ünï 日本語 - ⏸ Pending approval (run `claude` to approve)\n',
    );
    await run('add-json', '-s', 'project', 'b', '{"command":"b"}');
    await run('reject', 'café');
    expect(sandbox.read(mcp)).toBe(vary(clean({ mcpServers: { ...servers, b: { command: 'b', args: [] } }, note })));
    expect(sandbox.read(local)).toBe(vary(clean({ disabledMcpjsonServers: ['old', 'café'], note })));
    await run('remove', 'b');
    await run('reset-project-choices');
    expect([sandbox.read(mcp), sandbox.read(local)]).toEqual([
      vary(clean({ mcpServers: servers, note })),
      vary(clean({ note })),
    ]);
  });
});
