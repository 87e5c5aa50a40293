import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { MCP, mcpServers, STATE } from './support/files.ts';
import { BIN } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';
import { onTerminal } from './support/terminal.ts';

function project() {
  const sandbox = scratch({ [MCP]: mcpServers('docs', 'db:main', '$(touch ran)'), [STATE]: mcpServers('mine') });
  fs.symlinkSync(BIN, sandbox.path('bin/mcpctl'));
  return sandbox;
}

test.each([
  ['re', 'remove reset-project-choices reject'],
  ['approve ', 'docs db:main'],
  ['--settings {} disable docs ', 'mine db:main'],
  ['list --no', '--no-health'],
  ['add -s p', 'project'],
  ['run ', ''],
])('after "%s" come: %s', async (typed, offered) => {
  const { stdout } = await project().run(['completion', '--', ...typed.split(' ')]);
  expect(stdout.trim().replaceAll('\n', ' ')).toBe(offered);
});

describe.each([
  ['bash', ['--norc'], ''],
  ['zsh', ['-f'], 'autoload -Uz compinit; compinit -u -D; '],
])('%s', (shell, flags, setUp) => {
  const isInstalled = spawnSync(shell, ['-c', 'true']).status === 0;
  (isInstalled ? test : test.skip)('completes a command and a name at Tab (needs that shell)', async () => {
    const sandbox = project();
    const terminal = onTerminal(sandbox, [], { program: [shell, ...flags] });
    terminal.type(`${setUp}eval "$(mcpctl completion ${shell})"; PS1='rea''dy> '\r`);
    await terminal.waitFor('ready>');
    terminal.type('mcpctl rej\tdb:m\t');
    await terminal.waitFor('ready> mcpctl reject db:main');
    expect(sandbox.exists('project/ran')).toBe(false);
  });
});
