import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { LOCAL, MCP, mcpServers, STATE } from './support/files.ts';
import type { Files, Sandbox } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';

const LINE = '**/.claude/settings.local.json\n';
const DEFAULT_EXCLUDES = 'home/.config/git/ignore';

function repository(files: Files = {}) {
  const sandbox = scratch({ [MCP]: mcpServers('a'), ...files });
  sandbox.git('project', 'init', '--quiet');
  return sandbox;
}

describe('an untrusted repository runs none of its code', () => {
  // Trust in a subfolder alone is the one case in which reading needs git.
  const files = {
    [STATE]: { projects: { '{ROOT}/project/sub': { hasTrustDialogAccepted: true } } },
    [LOCAL]: {},
    'project/sub/file': '',
  };

  function plant(sandbox: Sandbox, path: string) {
    sandbox.write({ [path]: '#!/bin/sh\ntouch {ROOT}/ran\n' });
    fs.chmodSync(sandbox.path(path), 0o755);
  }

  async function expectNothingRuns(sandbox: Sandbox, env = {}) {
    const run = (...args: string[]) => sandbox.run(args, { cwd: 'project/sub', env });
    await run('list');
    expect((await run('doctor')).stdout).toContain('Git tracks this file');
    await run('reject', 'a');
    expect(sandbox.exists('ran')).toBe(false);
  }

  test('through its git config', async () => {
    const sandbox = repository(files);
    sandbox.git('project', 'add', '--force', '.');
    plant(sandbox, 'project/monitor');
    sandbox.git('project', 'config', 'core.fsmonitor', sandbox.path('project/monitor'));
    await expectNothingRuns(sandbox);
  });

  test.each(['.', '', '{ROOT}/project/sub'])('through a git of its own, with "%s" on PATH', async (entry) => {
    const sandbox = repository(files);
    sandbox.git('project', 'add', '--force', '.');
    for (const path of ['project/git', 'project/sub/git']) plant(sandbox, path);
    await expectNothingRuns(sandbox, { PATH: `${entry.replace('{ROOT}', sandbox.root)}:${sandbox.env.PATH}` });
  });
});

describe('settings.local.json is kept out of git', () => {
  test('once, in the file that the user chose', async () => {
    const sandbox = repository({
      [MCP]: mcpServers('a', 'b'),
      'home/.gitconfig': '[core]\nexcludesFile = ~/ignored\n',
      'home/ignored': '*.log',
    });
    for (const name of ['a', 'b']) await sandbox.run(['reject', name]);
    expect([sandbox.read('home/ignored'), sandbox.exists(DEFAULT_EXCLUDES)]).toEqual([`*.log\n${LINE}`, false]);
    expect(sandbox.git('project', 'status', '--porcelain')).toBe('?? .mcp.json\n');
  });

  test('never in a file that the repository chose', async () => {
    const sandbox = repository({ 'home/.gitconfig': '[include]\npath = other\n' });
    sandbox.git('project', 'config', 'core.excludesFile', sandbox.path('home/victim'));
    await sandbox.run(['reject', 'a']);
    expect([sandbox.exists('home/victim'), sandbox.read(DEFAULT_EXCLUDES)]).toEqual([false, LINE]);
  });

  test('unless git ignores it already', async () => {
    const sandbox = repository({ 'project/.gitignore': '.claude/\n' });
    await sandbox.run(['reject', 'a']);
    expect([sandbox.exists(LOCAL), sandbox.exists(DEFAULT_EXCLUDES)]).toEqual([true, false]);
  });
});

test('an answer given in a worktree is stored in the main checkout, and holds in both', async () => {
  const sandbox = repository();
  sandbox.git('project', 'add', '.');
  sandbox.git('project', 'commit', '--quiet', '--message', 'start');
  sandbox.git('project', 'worktree', 'add', '--quiet', '../tree');
  for (const args of [['trust'], ['approve', 'a']]) await sandbox.run(args, { cwd: 'tree' });
  expect(sandbox.json(LOCAL)).toEqual({ enabledMcpjsonServers: ['a'] });
  expect((await sandbox.run(['explain', 'a'])).stdout).toContain('Will start');
});
