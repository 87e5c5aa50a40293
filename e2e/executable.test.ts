import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { EXECUTABLE } from '../scripts/builds.ts';
import { script } from './support/scripts.ts';
import { scratch } from './support/scratch.ts';

const ADD = ['add', '--scope', 'user', 'docs', 'command'];
const PLANTED = { 'project/planted.js': "require('node:fs').writeFileSync('{ROOT}/ran', '');" };
const program = [EXECUTABLE];

test('it needs no Node', async () => {
  const sandbox = scratch();
  expect(await sandbox.run(ADD, { program, env: { PATH: sandbox.path('bin') } })).toMatchObject({ exit: 0 });
  expect(sandbox.json('home/.claude.json').mcpServers.docs.command).toBe('command');
});

test.each([
  ...['.env', '.env.local', '.env.production'].map((name) => [name, 'CLAUDE_CONFIG_DIR={ROOT}/moved']),
  ['bunfig.toml', 'preload = ["./planted.js"]'],
  ['tsconfig.json', '{"compilerOptions":{"paths":{"*":["./planted.js"]}}}'],
  ['package.json', '{"main":"planted.js","scripts":{"add":"touch ../ran"},"imports":{"#*":"./planted.js"}}'],
  ...['bunfig.toml', 'tsconfig.json', 'package.json'].map((name) => [name, '{ broken']),
])("a repository's %s has no effect on it: %s", async (name, text) => {
  const sandbox = scratch({ ...PLANTED, [`project/${name}`]: text });
  expect(await sandbox.run(ADD, { program })).toMatchObject({ exit: 0, stderr: '' });
  expect(['home/.claude.json', 'moved', 'ran'].filter((path) => sandbox.exists(path))).toEqual(['home/.claude.json']);
});

test.each([{ BUN_BE_BUN: '1' }, { BUN_OPTIONS: '--preload ./planted.js' }])('%j runs no other code', async (env) => {
  const sandbox = scratch(PLANTED);
  const { exit, stderr } = await sandbox.run(['planted.js'], { program, env });
  expect([exit === 0, stderr, sandbox.exists('ran')]).toEqual([
    false,
    expect.stringContaining('this executable'),
    false,
  ]);
});

test('our licence and the notices of its libraries and its runtime lie beside it', () => {
  const read = (name: string) => fs.readFileSync(join(dirname(EXECUTABLE), name), 'utf8');
  expect(read('LICENSE')).toContain('The mcpctl authors');
  expect(read('THIRD-PARTY-NOTICES.txt')).toMatch(/^ink \S+ \(MIT\)\n\nMIT License[^]*^ws [^]*JavaScriptCore/m);
});

describe('installing it', () => {
  const installer = { program: script('install-executable.ts') };

  test('puts it in ~/.local/bin, and says that PATH lacks that folder', async () => {
    const sandbox = scratch();
    const folder = sandbox.path('home/.local/bin');
    expect(await sandbox.run([], installer)).toEqual({
      exit: 0,
      stdout: `Installed ${folder}/mcpctl\n`,
      stderr: expect.stringContaining(`${folder} is not on your PATH`),
    });
    expect((await sandbox.run(['--help'], { program: [`${folder}/mcpctl`] })).stdout).toContain('Usage: mcpctl');
  });

  test('in a given folder replaces a link, and leaves what that pointed at', async () => {
    const sandbox = scratch({ older: 'older' });
    fs.symlinkSync('../older', sandbox.path('bin/mcpctl'));
    expect(await sandbox.run(['../bin'], installer)).toMatchObject({ exit: 0, stderr: '' });
    expect([sandbox.read('older'), fs.readdirSync(sandbox.path('bin'))]).toEqual(['older', ['mcpctl']]);
    expect(fs.lstatSync(sandbox.path('bin/mcpctl')).size).toBe(fs.statSync(EXECUTABLE).size);
  });

  test('names another mcpctl that comes first on PATH', async () => {
    const sandbox = scratch({ 'bin/mcpctl': '' });
    const env = { PATH: `${sandbox.env.PATH}:${sandbox.path('later')}` };
    const { stderr } = await sandbox.run(['../later'], { ...installer, env });
    expect(stderr).toContain(`The mcpctl in ${sandbox.path('bin')} comes first`);
  });

  test('fails plainly where the folder cannot be made', async () => {
    const result = await scratch({ file: '' }).run(['../file/bin'], installer);
    expect(result).toEqual({ exit: 1, stdout: '', stderr: expect.stringMatching(/^Cannot install in .*ENOTDIR.*\n$/) });
  });
});
