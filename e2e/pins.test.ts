// What a pin covers, against real git.
import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { LOCAL, MCP } from './support/files.ts';
import { runInProcess } from './support/in-process.ts';
import { commit, pinsOf, repositoryWith } from './support/repository.ts';
import type { Files, Sandbox } from './support/sandbox.ts';

const SCRIPT = 'project/tools/db.mjs';
const entry = (line: string) => ({ command: line.split(' ')[0], args: line.split(' ').slice(1) });
const running = (line: string) => ({ [MCP]: { mcpServers: { db: entry(line) } } });

async function approved(files: Files = {}, ...flags: string[]) {
  const sandbox = repositoryWith({ ...running('node tools/db.mjs'), [SCRIPT]: 'one\n', ...files });
  expect(await runInProcess(sandbox, ['approve', 'db', ...flags])).toMatchObject({ exit: 0 });
  return sandbox;
}

async function explained(sandbox: Sandbox, cwd?: string) {
  return JSON.parse((await runInProcess(sandbox, ['explain', 'db', '--json'], { cwd })).stdout);
}

const stateOf = async (sandbox: Sandbox, cwd?: string) => (await explained(sandbox, cwd)).state;

test('a pulled change to a script counts and shows as a diff, and an edit of your own does not', async () => {
  const sandbox = await approved();
  sandbox.write({ [SCRIPT]: 'mine\n' });
  expect(await stateOf(sandbox)).toBe('ready');
  commit(sandbox, { [SCRIPT]: 'two\n' });
  expect((await sandbox.run(['explain', 'db'])).stdout).toMatch(
    /File tools\/db\.mjs:\n +@@ -1,1 \+1,1 @@\n +-one\n +\+two\n/,
  );
  await runInProcess(sandbox, ['approve', 'db']);
  expect(await stateOf(sandbox)).toBe('ready');
  sandbox.git('project', 'checkout', '--quiet', 'HEAD~');
  expect(await stateOf(sandbox)).toBe('ready');
});

test('a merge that ends in a conflict counts', async () => {
  const sandbox = await approved();
  sandbox.git('project', 'checkout', '--quiet', '-b', 'theirs');
  commit(sandbox, { [SCRIPT]: 'theirs\n' });
  sandbox.git('project', 'checkout', '--quiet', 'main');
  commit(sandbox, { [SCRIPT]: 'ours\n' });
  await runInProcess(sandbox, ['approve', 'db']);
  expect(() => sandbox.git('project', 'merge', 'theirs')).toThrow('merge');
  expect(await explained(sandbox)).toMatchObject({
    state: 'changed',
    changedFiles: [{ lines: ['@@ -1,1 +1,1 @@', '-ours', '+theirs'], note: expect.stringContaining('conflict') }],
  });
});

test.each([
  ['node dist/db.js', 'dist/db.js'],
  ['python3 -m shop.db', 'shop/db.py'],
  ['npx db@1.2.3', '.npmrc'],
])('for `%s`, %s counts once git tracks it', async (line, path) => {
  const sandbox = await approved(running(line));
  sandbox.write({ [`project/${path}`]: 'x\n' });
  expect(await stateOf(sandbox)).toBe('ready');
  commit(sandbox, {});
  expect(await explained(sandbox)).toMatchObject({ state: 'changed', changedFiles: [{ path }] });
});

test('a script that git stops tracking counts, and a folder that is only an argument does not', async () => {
  const sandbox = await approved({ ...running('node tools/db.mjs data'), 'project/data/a': '1' });
  commit(sandbox, { 'project/data/a': '2' });
  expect(await stateOf(sandbox)).toBe('ready');
  sandbox.git('project', 'rm', '--quiet', '--cached', 'tools/db.mjs');
  expect(await stateOf(sandbox)).toBe('changed');
});

test('a script that is deleted counts, but not in a subfolder, where the entry names another path', async () => {
  const sandbox = await approved({ 'project/docs/a': '1' });
  expect(await stateOf(sandbox, 'project/docs')).toBe('ready');
  sandbox.git('project', 'rm', '--quiet', 'tools/db.mjs');
  expect(await explained(sandbox)).toMatchObject({ state: 'changed', changedFiles: [{ path: 'tools/db.mjs' }] });
});

test("a submodule that is only an argument does not count, even once another entry's script lies in it", async () => {
  const sandbox = repositoryWith(running('serve tools'));
  sandbox.git('project', 'init', '--quiet', 'tools');
  commit(sandbox, { [SCRIPT]: 'one' }, 'project/tools');
  commit(sandbox, {});
  await runInProcess(sandbox, ['approve', 'db']);
  commit(sandbox, { [MCP]: { mcpServers: { db: entry('serve tools'), other: entry('node tools/db.mjs') } } });
  expect(await stateOf(sandbox)).toBe('ready');
});

test('both a link and what it leads to count', async () => {
  const sandbox = repositoryWith({ ...running('node now/db.mjs'), 'project/a/db.mjs': '1', 'home/db.mjs': '1' });
  const link = (target: string) => {
    fs.rmSync(sandbox.path('project/now'), { force: true });
    fs.symlinkSync(target, sandbox.path('project/now'));
    commit(sandbox, {});
  };
  link('a');
  await runInProcess(sandbox, ['approve', 'db']);
  link('../home');
  expect(await explained(sandbox)).toMatchObject({ state: 'changed', changedFiles: [{ path: 'now' }] });
  link('a');
  expect(await stateOf(sandbox)).toBe('ready');
  commit(sandbox, { 'project/a/db.mjs': '2' });
  expect(await explained(sandbox)).toMatchObject({ state: 'changed', changedFiles: [{ path: 'a/db.mjs' }] });
});

test("a script in a submodule counts by the submodule's commit", async () => {
  const sandbox = repositoryWith(running('node tools/db.mjs'));
  sandbox.git('project', 'init', '--quiet', 'tools');
  const advance = (text: string) => {
    commit(sandbox, { [SCRIPT]: text }, 'project/tools');
    commit(sandbox, {});
  };
  advance('one');
  await runInProcess(sandbox, ['approve', 'db']);
  advance('two');
  expect(await explained(sandbox)).toMatchObject({ state: 'changed', changedFiles: [{ path: 'tools' }] });
});

test("a worktree is judged by its own files, and borrows the main checkout's agents if it has none", async () => {
  const sandbox = await approved();
  sandbox.git('project', 'worktree', 'add', '--quiet', '../tree');
  expect(await stateOf(sandbox, 'tree')).toBe('ready');
  commit(sandbox, { 'tree/tools/db.mjs': 'two\n' }, 'tree');
  expect([await stateOf(sandbox), await stateOf(sandbox, 'tree')]).toEqual(['ready', 'changed']);
  sandbox.write({ 'project/.claude/agents/a.md': '---\nmcpServers: [{ helper: { command: x } }]\n---\n' });
  expect((await runInProcess(sandbox, ['list', '--all', '--no-health'], { cwd: 'tree' })).stdout).toContain(
    'helper: x',
  );
});

test("a diff runs none of the repository's drivers or filters, and masks a token", async () => {
  const sandbox = await approved({ ...running('npx db'), 'project/.gitattributes': '* diff=own filter=own' });
  commit(sandbox, { 'project/.npmrc': '//host/:_authToken=npm_0123456789abcdefghij0123456789abcdef\n' });
  for (const key of [
    'diff.own.textconv',
    'diff.own.command',
    'diff.external',
    'filter.own.smudge',
    'filter.own.clean',
  ]) {
    sandbox.git('project', 'config', key, `touch ${sandbox.path('ran')}; cat`);
  }
  expect((await explained(sandbox)).changedFiles[0].lines).toContain('+//host/:_authToken=[REDACTED]');
  expect(sandbox.exists('ran')).toBe(false);
});

test('--entry-only leaves the files out, until an approval without it', async () => {
  const sandbox = await approved({}, '--entry-only');
  commit(sandbox, { [SCRIPT]: 'two\n' });
  expect((await sandbox.run(['explain', 'db'])).stdout).toMatch(
    /Will start[^]+Not fixed +tools\/db\.mjs \(--entry-only\)/,
  );
  commit(sandbox, { 'project/.claude/settings.json': { env: { NODE_OPTIONS: 'x' } } });
  expect(await stateOf(sandbox)).toBe('changed');
  await runInProcess(sandbox, ['approve', '--all']);
  expect(pinsOf(sandbox).db.at(-1)).not.toHaveProperty('files');
  expect((await runInProcess(sandbox, ['approve', 'db'])).stdout).toContain('what tools/db.mjs imports or runs');
  commit(sandbox, { [SCRIPT]: 'three\n' });
  expect(await stateOf(sandbox)).toBe('changed');
});

test.each<[string, string, Files, number]>([
  ['names no file', 'node gone-N.mjs .', {}, 0],
  ['names a file', 'node N.mjs', {}, 1],
  ['names no file, and local settings set env', 'node', { [LOCAL]: { env: { A: 'b' } } }, 1],
  ['names a file, and local settings set env', 'node N.mjs', { [LOCAL]: { env: { A: 'b' } } }, 1],
])('where each entry %s, `list` starts git no more than it must', async (_, line, files, times) => {
  const names = ['a', 'b', 'c'];
  const sandbox = repositoryWith({
    [MCP]: { mcpServers: Object.fromEntries(names.map((name) => [name, entry(line.replace('N', name))])) },
    ...Object.fromEntries(names.map((name) => [`project/${name}.mjs`, ''])),
  });
  sandbox.write({ ...files, calls: '' });
  await runInProcess(sandbox, ['approve', '--all']);
  sandbox.write({ 'bin/git': '#!/bin/sh\nprintf x >> {ROOT}/calls\nPATH=${PATH#*:} exec git "$@"\n' });
  fs.chmodSync(sandbox.path('bin/git'), 0o755);
  expect((await sandbox.run(['list', '--no-health'])).stdout.match(/ready to start/g)).toHaveLength(3);
  expect(sandbox.read('calls')).toHaveLength(times);
});
