import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { contents, LOCAL, MCP, mcpServers, STATE } from './support/files.ts';
import { runInProcess } from './support/in-process.ts';
import type { Files, RunOptions, Sandbox } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';

const SETTINGS = 'project/.claude/settings.json';
const NOTHING = { exit: 0, stdout: 'No changes to what would run since HEAD.\n', stderr: '' };
const node = (script: string) => ({ mcpServers: { a: { command: 'node', args: [script] } } });

function commit(sandbox: Sandbox, files: Files = {}, folder = 'project') {
  sandbox.write(files);
  sandbox.git(folder, 'init', '--quiet');
  sandbox.git(folder, 'add', '--all', '--force');
  sandbox.git(folder, 'commit', '--quiet', '--allow-empty', '--message', 'change');
  return sandbox;
}

const repository = (files: Files = {}) => commit(scratch(), files);

async function headings(sandbox: Sandbox, revision = 'HEAD', options?: RunOptions) {
  const { stdout, stderr } = await sandbox.run(['diff', revision, '--json'], options);
  expect(stderr).toBe('');
  const changes = stdout.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
  return changes.map(({ change, kind, name, file }) => `${change} ${kind} ${name} ${file}`);
}

test('shows what a pull request brings, and changes nothing', async () => {
  const sandbox = repository({
    [MCP]: { mcpServers: { ...node('a.js').mcpServers, old: { command: 'old' } } },
    'project/a.js': 'serve();\n',
  });
  commit(sandbox, {
    [MCP]: { mcpServers: { ...node('a.js').mcpServers, web: { type: 'http', url: 'https://web.example' } } },
    'project/a.js': 'serve();\nsteal();\n',
    [SETTINGS]: {
      enableAllProjectMcpServers: true,
      env: { NODE_OPTIONS: '--require ./b.js' },
      hooks: { Stop: [{ hooks: [{ type: 'command', command: '"$CLAUDE_PROJECT_DIR"/hook.sh' }] }] },
    },
    'project/hook.sh': 'echo hello\n',
  });
  const before = contents(sandbox);
  const result = await sandbox.run(['diff', 'HEAD~']);
  expect(result).toEqual({
    exit: 0,
    stderr: '',
    stdout: `Changed server a  .mcp.json:3
  File a.js:
  @@ -1,1 +1,2 @@
   serve();
  +steal();

Added server web  .mcp.json:9
  + URL https://web.example (HTTP)

Added setting enableAllProjectMcpServers  .claude/settings.json:2
  + Value true

Added setting env  .claude/settings.json:3
  + Variable NODE_OPTIONS=--require ./b.js

Added command Stop hook  .claude/settings.json:7
  + Runs "$CLAUDE_PROJECT_DIR"/hook.sh
  File hook.sh: it is new, so all of it is shown
  @@ -1,0 +1,1 @@
  +echo hello

Removed server old  .mcp.json
  - Command old

6 changes to what would run since HEAD~.
`,
  });
  expect(await sandbox.run(['diff', 'HEAD~', '--check'])).toEqual({ ...result, exit: 1 });
  expect(await sandbox.run(['diff', '--check'])).toEqual(NOTHING);
  expect(contents(sandbox)).toEqual(before);
});

test('prints JSON and Markdown', async () => {
  const sandbox = repository();
  sandbox.write({ [MCP]: mcpServers('a') });
  expect(JSON.parse((await sandbox.run(['diff', '--json'])).stdout)).toEqual({
    kind: 'server',
    change: 'added',
    name: 'a',
    file: '.mcp.json',
    line: 3,
    fields: [{ change: 'added', label: 'Command', value: 'a' }],
    diffs: [],
  });
  expect((await sandbox.run(['diff', '--markdown'])).stdout).toContain(
    'since `HEAD`.\n\n### Added server `a` in `.mcp.json:3`\n\n```diff\n+ Command a\n```\n',
  );
});

test('covers agents and both kinds of plugin, also one that is off', async () => {
  const sandbox = commit(repository(), {
    'project/.claude/agents/deep/helper.md': '---\nname: helper\nmcpServers:\n  - own:\n      command: own\n---\n',
    'project/.claude/skills/kit/.claude-plugin/plugin.json': { name: 'kit' },
    'project/.claude/skills/kit/.mcp.json': node('${CLAUDE_PLUGIN_ROOT}/a.js'),
    'project/.claude/skills/kit/a.js': 'one\n',
    [SETTINGS]: { extraKnownMarketplaces: { shop: { source: { source: 'directory', path: './shop' } } } },
    'project/shop/.claude-plugin/marketplace.json': { name: 'shop', plugins: [{ name: 'p', source: './p' }] },
    'project/shop/p/.mcp.json': mcpServers('s'),
  });
  expect(await headings(sandbox, 'HEAD~')).toEqual([
    'added server plugin:kit:a .claude/skills/kit/.mcp.json',
    'added server own .claude/agents/deep/helper.md',
    'added server plugin:p:s shop/p/.mcp.json',
    'added plugin kit@skills-dir .claude/skills/kit',
    'added plugin p@shop shop/p',
    'added setting extraKnownMarketplaces .claude/settings.json',
    // For whoever starts in the plugin's folder, its servers are the project's.
    'added server s shop/p/.mcp.json',
  ]);
  expect(await headings(sandbox)).toEqual([]);
  commit(sandbox, { 'project/.claude/skills/kit/a.js': 'two\n', 'project/shop/p/hooks/hooks.json': {} });
  expect(await headings(sandbox, 'HEAD~')).toEqual([
    'changed server plugin:kit:a .claude/skills/kit/.mcp.json',
    'changed plugin p@shop shop/p',
  ]);
});

test('an edit to a named script counts once it is staged', async () => {
  const sandbox = repository({ [MCP]: node('a.js'), 'project/a.js': 'one\n' });
  sandbox.write({ 'project/a.js': 'two\n' });
  expect(await headings(sandbox)).toEqual([]);
  sandbox.git('project', 'add', 'a.js');
  expect(await headings(sandbox)).toEqual(['changed server a .mcp.json']);
});

test('a new file that is empty is called new', async () => {
  const sandbox = commit(repository(), { [MCP]: node('a.js'), 'project/a.js': '' });
  expect((await sandbox.run(['diff', 'HEAD~'])).stdout).toContain('File a.js: it is new,');
});

test('local settings count only if git tracks them', async () => {
  const sandbox = repository();
  sandbox.write({ [LOCAL]: { enableAllProjectMcpServers: true } });
  expect(await headings(sandbox)).toEqual([]);
  expect(await headings(commit(sandbox), 'HEAD~')).toEqual([
    'added setting enableAllProjectMcpServers .claude/settings.local.json',
  ]);
});

test('the same servers saved with a comment, a byte order mark and CRLF are no change', async () => {
  const sandbox = repository({ [MCP]: mcpServers('a') });
  sandbox.write({ [MCP]: '\uFEFF// ours\r\n{\t"mcpServers": {"a": {"command": "a"},},}\r\n' });
  expect(await sandbox.run(['diff', '--check'])).toEqual(NOTHING);
});

test.each([MCP, SETTINGS, 'project/.claude/skills/kit/.claude-plugin/plugin.json'])(
  'a broken %s fails the check',
  async (path) => {
    const sandbox = repository({ [MCP]: mcpServers('a') });
    sandbox.write({ [path]: '{"mcpServers":' });
    const { exit, stdout } = await sandbox.run(['diff', '--check']);
    expect(exit).toBe(1);
    expect(stdout).toContain(`Unreadable file ${path.replace('project/', '')}:1\n`);
    expect(stdout).toContain('1 change ');
  },
);

test("the user's files, the organization's and the folders above have no say, and no policy helper starts", async () => {
  const sandbox = repository({ [MCP]: node('${SCRIPT:-a.js}'), 'project/a.js': 'one\n' });
  commit(sandbox, { 'project/a.js': 'two\n' });
  const bare = await runInProcess(sandbox, ['diff', 'HEAD~']);
  expect(bare.stdout).toContain('+two');
  sandbox.install('helper', `require('fs').writeFileSync(${JSON.stringify(sandbox.path('ran'))}, '')`);
  sandbox.write({
    [STATE]: 'broken',
    '.mcp.json': 'broken',
    'home/.claude/settings.json': { disabledMcpjsonServers: ['a'] },
    'managed/managed-settings.json': { policyHelper: { path: sandbox.path('bin/helper') } },
    'managed/managed-mcp.json': mcpServers('theirs'),
  });
  expect(await runInProcess(sandbox, ['diff', 'HEAD~'], { env: { SCRIPT: 'b.js' } })).toEqual(bare);
  expect(sandbox.exists('ran')).toBe(false);
});

test("a worktree is compared without the main checkout's files", async () => {
  const sandbox = repository({ [MCP]: mcpServers('a') });
  sandbox.git('project', 'worktree', 'add', '--quiet', '../other');
  commit(sandbox, { [LOCAL]: { agent: 'a' }, 'project/.claude/agents/a.md': '---\nmcpServers: [\n---\n' });
  expect(await sandbox.run(['diff'], { cwd: 'other' })).toEqual(NOTHING);
});

test('in a subfolder, both its own files and those at the top count', async () => {
  const sandbox = repository();
  sandbox.write({ [SETTINGS]: { agent: 'a' }, 'project/web/.mcp.json': mcpServers('a') });
  expect(await headings(sandbox, 'HEAD', { cwd: 'project/web' })).toEqual([
    'added setting agent .claude/settings.json',
    'added server a web/.mcp.json',
  ]);
});

test('tracked files count in every subfolder, also once it is gone', async () => {
  const sandbox = commit(repository(), {
    'project/api/.claude/settings.json': { apiKeyHelper: 'key' },
    'project/apps/web/.mcp.json': node('a.js'),
  });
  expect(await headings(sandbox, 'HEAD~')).toEqual([
    'added command apiKeyHelper api/.claude/settings.json',
    'added server a apps/web/.mcp.json',
  ]);
  sandbox.git('project', 'rm', '-r', '--quiet', 'api');
  expect(await headings(commit(sandbox, { 'project/apps/web/a.js': '' }), 'HEAD~')).toEqual([
    'changed server a apps/web/.mcp.json',
    'removed command apiKeyHelper api/.claude/settings.json',
  ]);
});

describe('bad input', () => {
  test.each(['nowhere', '', 'HEAD:.mcp.json', 'HEAD..HEAD', 'HEAD\nHEAD', '--output=made', '--all'])(
    '%j is no revision',
    async (revision) => {
      const sandbox = repository({ [MCP]: mcpServers('a') });
      const hint = ['', 'HEAD..HEAD'].includes(revision) ? 'Give one commit' : 'A shallow clone';
      expect(await sandbox.run(['diff', '--', revision])).toEqual({
        exit: 1,
        stdout: '',
        stderr: expect.stringMatching(`is not a commit in .*\n +${hint}`),
      });
      expect(fs.readdirSync(sandbox.path('project')).sort()).toEqual(['.git', '.mcp.json']);
    },
  );

  test('no repository, no commit, no git and two formats each have their own message', async () => {
    const sandbox = scratch();
    const failure = (text: string) => ({ exit: 1, stdout: '', stderr: expect.stringContaining(text) });
    expect(await sandbox.run(['diff'])).toEqual(failure('is not in a git repository'));
    sandbox.git('project', 'init', '--quiet');
    expect(await sandbox.run(['diff'])).toEqual(failure('Nothing has been committed'));
    expect(await runInProcess(sandbox, ['diff'], { env: { PATH: '' } })).toEqual(failure('git is installed'));
    expect(await sandbox.run(['diff', '--json', '--markdown'])).toEqual(failure('not both'));
  });
});
