import fs from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { MCP, mcpServers, STATE } from './support/files.ts';
import { BIN } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';
import { onTerminal } from './support/terminal.ts';

function project() {
  const sandbox = scratch({
    [MCP]: mcpServers('docs', 'db:main', '$(touch ran)'),
    [STATE]: mcpServers('mine'),
    'home/other one/.mcp.json': mcpServers('elsewhere'),
  });
  fs.symlinkSync(BIN, sandbox.path('bin/mcpctl'));
  return sandbox;
}

test.each([
  ['re', 'reset-project-choices reject remove'],
  ['approve ', 'docs db:main'],
  ['--settings {} disable docs ', 'mine db:main'],
  ['list --no', '--no-health'],
  ['add -s p', 'project'],
  ['add --transport=s', '--transport=stdio --transport=sse --transport=streamable-http'],
  ['get docs ', ''],
  ['help ap', 'approve'],
  ['completion ', 'bash zsh fish'],
  ['-C missing approve ', ''],
  ['run ', ''],
])('after "%s" come: %s', async (typed, offered) => {
  const { stdout } = await project().run(['completion', '--', ...typed.split(' ')]);
  expect(stdout.trim().replaceAll('\n', ' ')).toBe(offered);
});

test("offers a plugin's servers", async () => {
  const sandbox = scratch({
    'home/.claude/settings.json': { enabledPlugins: { 'kit@market': true } },
    'home/.claude/plugins/installed_plugins.json': {
      version: 2,
      plugins: { 'kit@market': [{ scope: 'user', installPath: '{ROOT}/kit' }] },
    },
    'home/.claude/plugins/known_marketplaces.json': {
      market: { source: { source: 'directory', path: '{ROOT}' }, installLocation: '{ROOT}' },
    },
    '.claude-plugin/marketplace.json': { name: 'market', plugins: [{ name: 'kit', source: './kit' }] },
    'kit/.mcp.json': mcpServers('s'),
  });
  expect((await sandbox.run(['completion', '--', 'get', 'plugin:k'])).stdout).toBe('plugin:kit:s\n');
});

describe.each([
  ['bash', ['--norc'], `eval "$(mcpctl completion bash)"; PS1='rea''dy> '`],
  ['zsh', ['-f'], `autoload -Uz compinit; compinit -u -D; eval "$(mcpctl completion zsh)"; PS1='rea''dy> '`],
  ['fish', ['--no-config'], `mcpctl completion fish | source; function fish_prompt; echo 'rea''dy> '; end`],
])('%s', (shell, flags, setUp) => {
  const isInstalled = (process.env.PATH ?? '').split(delimiter).some((folder) => fs.existsSync(join(folder, shell)));
  (isInstalled ? test : test.skip)('completes commands, names, values and folders (needs that shell)', async () => {
    const sandbox = project();
    const terminal = onTerminal(sandbox, [], { program: [shell, ...flags] });
    terminal.type(`${setUp}\r`);
    await terminal.waitFor('ready>');
    for (const [keys, line] of [
      ['rej\tdb:m\t', 'reject db:main'],
      ['remove --scope=pr\t', 'remove --scope=project'],
      ['-C ~/other\\ one appr\tel\t', '-C ~/other\\ one approve elsewhere'],
      ['-C ../tm\t', '-C ../tmp/'],
    ]) {
      terminal.type(`\x15mcpctl ${keys}`);
      await terminal.waitFor(`ready> mcpctl ${line}`);
    }
    expect(sandbox.exists('project/ran')).toBe(false);
  });
});
