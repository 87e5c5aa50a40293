// A revision is held against the disk that it was committed from.
import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { DISK, type Tree } from '../packages/store/src/files/tree.ts';
import { readRevision } from '../packages/store/src/git/revision.ts';
import { findFolders } from '../packages/store/src/snapshot/folders.ts';
import type { Files, Sandbox } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';

function commit(sandbox: Sandbox, folder = 'project', ...init: string[]) {
  sandbox.git(folder, 'init', '--quiet', ...init);
  sandbox.git(folder, 'add', '--all');
  sandbox.git(folder, 'commit', '--quiet', '--message', 'change');
}

function revisionOf(sandbox: Sandbox, name = 'HEAD') {
  const { env } = sandbox;
  const machine = { env, cwd: sandbox.path('project'), home: env.HOME, platform: process.platform, managedFolder: '' };
  return readRevision({ env, folders: findFolders(machine) }, name)!;
}

test.each(['sha1', 'sha256'])('reads as the disk did, with %s objects', (format) => {
  const files = ['a/b/c/file', 'a/other', 'a.b', 'ünï code/new\nline', '.claude/agents/x/y.md'];
  const links = { down: 'a/b/c', up: 'down/../../other', out: '../home', loop: 'loop', nowhere: 'missing' };
  const sandbox = scratch({ ...Object.fromEntries(files.map((path) => [`project/${path}`, path])), 'home/own': 'own' });
  for (const [path, target] of Object.entries(links)) fs.symlinkSync(target, sandbox.path(`project/${path}`));
  fs.symlinkSync(sandbox.path('project/a'), sandbox.path('project/absolute'));
  commit(sandbox, 'project', `--object-format=${format}`);
  const paths = [...files, ...Object.keys(links), 'a', 'down/file', 'out/own', 'absolute/other', 'a.b/c', 'missing'];
  const view = (tree: Tree) =>
    paths.map((name) => {
      const path = sandbox.path(`project/${name}`);
      const [real, text] = [tree.resolve(path), tree.readText('other', path)];
      return [name, real, real && tree.kindOf(real), tree.entriesIn(path), typeof text === 'string' && text];
    });
  const expected = view(DISK);
  sandbox.git('project', 'rm', '-r', '--quiet', '.');
  expect(view(revisionOf(sandbox))).toEqual(expected);
});

test('a submodule is read at the commit that was recorded', () => {
  const sandbox = scratch({ 'project/sub/file': 'one' });
  commit(sandbox, 'project/sub');
  commit(sandbox);
  const recorded = sandbox.git('project/sub', 'rev-parse', 'HEAD').trim();
  sandbox.write({ 'project/sub/file': 'two' });
  commit(sandbox, 'project/sub');
  const revision = revisionOf(sandbox);
  expect(revision.readText('other', sandbox.path('project/sub/file'))).toBe('one');
  expect(revision.versionOf(sandbox.path('project/sub'))).toBe(recorded);
  expect(revision.versionOf(sandbox.path('project/sub/file'))).toBeUndefined();
});

test('a folder that git has lost is unreadable, not empty', () => {
  const sandbox = scratch({ 'project/a/file': '' });
  commit(sandbox);
  const object = sandbox.git('project', 'rev-parse', 'HEAD:a').trim();
  fs.rmSync(sandbox.path(`project/.git/objects/${object.slice(0, 2)}/${object.slice(2)}`));
  expect(revisionOf(sandbox).readText('other', sandbox.path('project/a/file'))).toMatchObject({ kind: 'unreadable' });
});

test.each([
  ['the usual files', 1, ['.mcp.json', '.claude/settings.json']],
  ['many agents', 3, Array.from({ length: 50 }, (_, index) => `.claude/agents/${index}/a.md`)],
  ['many plugins', 11, Array.from({ length: 50 }, (_, index) => `plugins/${index}/.claude-plugin/plugin.json`)],
])('for %s, git starts at most %i times', (_, most, paths) => {
  const files: Files = Object.fromEntries(paths.map((path) => [`project/${path}`, path]));
  const sandbox = scratch(files);
  commit(sandbox);
  sandbox.write({ 'bin/git': '#!/bin/sh\necho >> {ROOT}/starts\nPATH=${PATH#*:} exec git "$@"\n' });
  fs.chmodSync(sandbox.path('bin/git'), 0o755);
  const revision = revisionOf(sandbox);
  expect(paths.map((path) => revision.readText('other', sandbox.path(`project/${path}`)))).toEqual(paths);
  expect(sandbox.read('starts').length).toBeLessThanOrEqual(most);
});
