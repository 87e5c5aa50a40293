import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { contents, MCP, mcpServers } from './support/files.ts';
import { scratch } from './support/scratch.ts';

test('the help leads with reset, list, get and the review', async () => {
  const { stdout } = await scratch().run(['--help']);
  expect(stdout).toMatch(/\n\nStart here:\n {2}reset-project-choices .*\n {2}list .*\n {2}get .*\n.*Review/);
});

test.each(['trust revoke', 'trust -- .', 'doctor fix', 'explain a b', 'completion bash zsh'])(
  '`%s` is refused for its stray operand, and changes nothing',
  async (line) => {
    const sandbox = scratch({ [MCP]: mcpServers('a') });
    const before = contents(sandbox);
    const stderr = expect.stringContaining(`Unexpected argument "${line.split(' ').at(-1)}".`);
    expect(await sandbox.run(line.split(' '))).toEqual({ exit: 1, stdout: '', stderr });
    expect(contents(sandbox)).toEqual(before);
  },
);

test('doctor --skip leaves checks out', async () => {
  const sandbox = scratch({ [MCP]: { mcpServers: { a: { type: 'http', url: 'https://example.com/${NOT_SET}' } } } });
  expect((await sandbox.run(['doctor'])).exit).toBe(1);
  const skipping = await sandbox.run(['doctor', '--skip', 'unset-variable', '--skip', 'pending-server']);
  expect(skipping).toMatchObject({ exit: 0, stdout: 'No problems.\n' });
});

describe('-C', () => {
  test('works as after cd, also through a link and for relative paths', async () => {
    const sandbox = scratch({
      [MCP]: mcpServers('a', 'b'),
      'project/more.json': { disabledMcpjsonServers: ['b'] },
      'project/config/.claude.json': mcpServers('mine'),
    });
    fs.symlinkSync('../project', sandbox.path('home/link'));
    const env = { CLAUDE_CONFIG_DIR: 'config' };
    const words = ['--settings', 'more.json', 'list', '--no-health', '--json'];
    const afterCd = await sandbox.run(words, { env });
    expect(afterCd.stdout.match(/"name":"\w+"/g)).toEqual(['"name":"mine"', '"name":"a"']);
    expect(await sandbox.run(['-C', 'link', ...words], { env, cwd: 'home' })).toEqual(afterCd);
    expect(await sandbox.run([...words, '-C..', '-C', 'project'], { env, cwd: 'home' })).toEqual(afterCd);
  });

  test.each([
    ['missing', 'it does not exist'],
    ['.mcp.json', 'it is not a folder'],
    ['', 'needs the path of a folder'],
  ])('refuses "%s"', async (folder, cause) => {
    const result = await scratch({ [MCP]: {} }).run(['-C', folder, 'list']);
    expect(result).toEqual({ exit: 1, stdout: '', stderr: expect.stringContaining(cause) });
  });

  test.each([
    ['-C ../project run -p -C x', ['-C', 'x']],
    ['serve -C ../project --debug', []],
  ])('`%s` starts claude there, without our -C', async (line, theirs) => {
    const sandbox = scratch();
    sandbox.install('claude', 'console.log(JSON.stringify([process.cwd(), process.env.PWD, ...process.argv]))');
    const [cwd, pwd, ...args] = JSON.parse((await sandbox.run(line.split(' '), { cwd: 'home' })).stdout);
    expect([cwd, pwd]).toEqual([sandbox.path('project'), sandbox.path('project')]);
    expect(args.filter((word) => ['-C', 'x', '../project'].includes(word))).toEqual(theirs);
  });
});
