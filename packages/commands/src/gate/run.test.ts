import { describe, expect, jest, test } from '@jest/globals';
import { vol } from 'memfs';
import {
  capture,
  everything,
  given,
  installPrograms,
  LOCAL,
  MCP,
  memory,
  STATE,
  textOf,
  TRUSTED,
} from '../testing/harness.ts';
import { launch } from '../testing/launch.ts';

const { approve } = await import('../index.ts');

const PROJECT = '/app/.claude/settings.json';
const USER = '/home/.claude/settings.json';
const AGENT = '/app/.claude/agents/aide.md';
const SEAL = '--strict-mcp-config';
const SDK = ['--output-format', 'stream-json', '--verbose', '--input-format', 'stream-json'];

const servers = (commands: Record<string, string>) => ({
  mcpServers: Object.fromEntries(Object.entries(commands).map(([name, command]) => [name, { command }])),
});
const agent = (name: string, command: string) =>
  `---\nname: aide\ndescription: d\nmcpServers:\n  - ${name}: {"command": "${command}"}\n---\n`;

/** Approves these servers, and then lays the files over the project. */
async function project(approved: Record<string, string>, files: Record<string, unknown> = {}) {
  installPrograms('claude');
  given({ ...TRUSTED, [MCP]: servers(approved) });
  await capture((context) => approve(context, Object.keys(approved), {}));
  given(files);
}
const pulled = (files = {}) =>
  project({ ok: 'ok', a: 'old' }, { [MCP]: servers({ ok: 'ok', a: 'new', b: 'b' }), ...files });

async function blocks(words = ['-p'], overrides = {}) {
  const { disabledMcpjsonServers: rejected = [], deniedMcpServers: denied = [] } = (await launch(words, overrides))
    .settings;
  return [...rejected, ...denied];
}

describe('what is blocked', () => {
  test('a pending name, without its approved lookalike', async () => {
    await project({ 文档: 'docs' }, { [MCP]: servers({ 文档: 'docs', 数据: 'data' }) });
    expect(await blocks()).toEqual([{ serverName: '数据' }]);
  });

  test("a parent folder's entry, which Claude Code would use if it skipped the approved one", async () => {
    await project({ a: 'near' }, { '/.mcp.json': servers({ a: 'parent' }) });
    expect(await blocks()).toEqual([{ serverCommand: ['parent'] }]);
  });

  test("the whole name, where only the parent folder's entry is approved", async () => {
    await project({ a: 'old' }, { '/app/.git/HEAD': '', '/app/sub/.mcp.json': servers({ a: 'new' }) });
    expect(await blocks(['-p'], { cwd: '/app/sub' })).toEqual(['a']);
  });

  test('an entry that only Claude Code may find valid', async () => {
    await project({ a: 'a' }, { [MCP]: { mcpServers: { a: { command: 'a' }, odd: { type: 'future' } } } });
    expect(await blocks()).toEqual(['odd']);
  });

  test.each([
    ['by name', 'inline', 'x', { serverName: 'inline' }],
    ['by command, where an approved server has its name', 'a', 'x', { serverCommand: ['x'] }],
    ['by name after all, where its command is not certain', 'a', '${X}', { serverName: 'a' }],
  ])("an agent's server, %s", async (_, name, command, rule) => {
    await project({ a: 'a' }, { [AGENT]: agent(name, command) });
    expect(await blocks()).toEqual([rule]);
  });

  test('a server that only the repository approves, but not one under a blanket approval of the user', async () => {
    await project({ a: 'a' }, { [MCP]: servers({ a: 'a', b: 'b' }), [PROJECT]: { enableAllProjectMcpServers: true } });
    expect(await blocks()).toEqual(['b']);
    given({ [USER]: { enableAllProjectMcpServers: true } });
    expect(await blocks()).toEqual([]);
  });

  test('every server of a folder that is not trusted', async () => {
    await pulled({ [STATE]: {} });
    expect(await blocks()).toEqual(['ok', 'a', 'b']);
  });

  test('the same whatever --setting-sources leaves out, also with a broken .claude.json', async () => {
    await pulled();
    expect(await blocks(['--setting-sources=project'])).toEqual(['a', 'b']);
    given({ [STATE]: '{' });
    expect(await blocks(['--setting-sources', 'project'])).toEqual(['ok', 'a', 'b']);
  });

  test('for `claude mcp`, only what it would start, so that pending reads as pending', async () => {
    await pulled();
    expect((await launch(['mcp', 'list'])).settings).toEqual({ disabledMcpjsonServers: ['a'] });
  });
});

describe('the command line', () => {
  test("takes an editor's copy of Claude Code first, but no other path", async () => {
    await pulled({ '/editor/claude': '' });
    memory.chmodSync('/editor/claude', 0o755);
    installPrograms('tool');
    expect((await launch(['/editor/claude', '-p'])).args?.slice(1)).toEqual(['-p']);
    expect((await launch(['/bin/tool', '-p'])).args?.slice(1)).toEqual(['/bin/tool', '-p']);
  });

  test.each(['--version', '-v', '--help', 'stop abc'])('`%s` passes untouched and in silence', async (words) => {
    await pulled({ [LOCAL]: '{' });
    const before = everything();
    expect(await launch(words.split(' '))).toMatchObject({ args: words.split(' '), stdout: '', stderr: '' });
    expect(everything()).toEqual(before);
  });

  test('an SDK session meets no review, and nothing of ours on stdout', async () => {
    await pulled();
    expect(await launch(SDK, { isTerminal: () => true })).toMatchObject({
      stdout: '',
      stderr: expect.stringContaining('a, b'),
      settings: { disabledMcpjsonServers: ['a', 'b'] },
    });
  });

  test("no --settings is left after a -- that is a flag's value", async () => {
    await pulled();
    const { args, settings } = await launch(['--append-system-prompt', '--', '-p', '--settings', '{"model":5}']);
    expect([args?.slice(1), settings.disabledMcpjsonServers]).toEqual([
      ['--append-system-prompt', '--', '-p'],
      ['a', 'b'],
    ]);
  });

  test('holds no command of a server', async () => {
    await project({ a: 'a' }, { [AGENT]: agent('a', 's3cr3t') });
    const { args, settings } = await launch(['-p']);
    expect([args?.join(), JSON.stringify(settings)]).toEqual([
      expect.not.stringContaining('s3cr3t'),
      expect.stringContaining('s3cr3t'),
    ]);
  });

  test('holds no JSON on Windows, where cmd would read it', async () => {
    await pulled();
    const { args, settings } = await launch(['-p'], { platform: 'win32' });
    expect([args, settings.disabledMcpjsonServers]).toEqual([
      [expect.stringMatching(/^--settings=[\w/-]+\.json$/), '-p'],
      expect.arrayContaining(['a', 'b']),
    ]);
  });
});

describe('where no --settings can be passed', () => {
  const words = [...SDK, '--initialize-fields=settings'];

  test('the servers are held', async () => {
    await pulled();
    expect(await launch(words)).toMatchObject({ args: words, stdout: '' });
    expect(JSON.parse(textOf(LOCAL)).disabledMcpjsonServers).toEqual(['a', 'mcpctl-hold:a', 'b', 'mcpctl-hold:b']);
  });

  test.each<[string, object, string[]]>([
    ['the local settings are left out', {}, ['--setting-sources=project']],
    ['they are broken', { [LOCAL]: '{' }, []],
    ['the worktree is still to be made', {}, ['-w']],
  ])('no server starts if %s', async (_, files, more) => {
    await pulled(files);
    expect((await launch([...words, ...more])).args).toEqual([SEAL, ...words, ...more]);
  });

  test('Remote Control, which takes no flag at all, is then refused', async () => {
    await pulled({ [LOCAL]: '{' });
    await expect(launch(['remote-control'])).rejects.toThrow('takes no flags');
  });
});

describe('where mcpctl cannot tell what to block, Claude Code starts with no server', () => {
  async function expectSealed(words: string[], cause: string) {
    expect(await launch(words)).toMatchObject({
      exit: 0,
      args: expect.arrayContaining([SEAL, ...words]),
      stderr: expect.stringContaining(cause),
    });
  }

  test('a .mcp.json that is not UTF-8', async () => {
    await pulled();
    vol.writeFileSync(MCP, Buffer.from('{"mcpServers":{"é":{}}}', 'latin1'));
    await expectSealed(['-p'], 'not UTF-8');
  });

  test('an agent file that cannot be read', async () => {
    await pulled({ [AGENT]: '---\nname: aide\nmcpServers:\n  - x: {"command": [\n---\n' });
    await expectSealed(['-p'], `${AGENT}:`);
  });

  test('a worktree for a pull request', async () => {
    await pulled();
    await expectSealed(['-w', '#12'], 'pull request');
  });

  test('a failure of our own', async () => {
    await pulled({ [AGENT]: agent('ok', 'x') });
    jest.spyOn(memory, 'mkdtempSync').mockImplementation(() => {
      throw Object.assign(new Error('full'), { code: 'ENOSPC' });
    });
    await expectSealed(['-p'], 'temporary file');
  });
});

describe('the hooks', () => {
  test('name what is blocked, as text to the shell', async () => {
    await project({ a: 'a' }, { [MCP]: servers({ "$(it's)": 'x' }) });
    const { hooks } = (await launch(['-p'])).settings;
    const ours = {
      hooks: [{ type: 'command', command: expect.stringMatching(/ \/bin\/mcpctl guard hook -- '\$\(it'\\''s\)'$/) }],
    };
    expect(hooks).toEqual({
      SessionStart: [ours],
      FileChanged: [ours],
      PostToolUse: [{ matcher: 'EnterWorktree', ...ours }],
    });
  });

  test.each([
    [PROJECT, false],
    [USER, undefined],
  ])('with disableAllHooks in %s, ours says %s', async (path, expected) => {
    await pulled({ [path]: { disableAllHooks: true } });
    expect((await launch(['-p'])).settings.disableAllHooks).toBe(expected);
  });
});
