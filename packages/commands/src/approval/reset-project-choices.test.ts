import { expect, test } from '@jest/globals';
import type { Reset } from '@mcpctl/core';
import { capture, everything, given, LOCAL, TRUSTED } from '../testing/harness.ts';
import { jsonOf, mcpJson, PROJECT, states, USER } from '../testing/repository.ts';

const { approve, resetProjectChoices } = await import('../index.ts');

const SERVERS = { ...TRUSTED, ...mcpJson({ a: 'a', b: 'b', c: 'c' }) };
const ALL = { enableAllProjectMcpServers: true };
const NOT_ALL = { enableAllProjectMcpServers: false };
const reset = (options: Reset = {}) => capture((context) => resetProjectChoices(context, options));

test('names put only those servers back to pending', async () => {
  given({ ...SERVERS, [LOCAL]: { enabledMcpjsonServers: ['a', 'b', 'gone'], disabledMcpjsonServers: ['c'] } });
  expect((await reset({ names: ['a', 'c', 'gone'] })).stdout).toContain('of a, c, gone stored');
  expect(await states()).toEqual(['a pending', 'b ready', 'c pending']);
});

test('an unknown name changes nothing', async () => {
  given({ ...SERVERS, [LOCAL]: { enabledMcpjsonServers: ['a'] } });
  const before = everything();
  await expect(reset({ names: ['a', 'typo'] })).rejects.toThrow('"typo"');
  expect(everything()).toEqual(before);
});

test.each<[Record<string, unknown>, Reset, string, Reset]>([
  [
    { [PROJECT]: { enabledMcpjsonServers: ['a'] } },
    { names: ['a'] },
    'a -s project',
    { names: ['a'], scopes: ['project'] },
  ],
  [{ [USER]: { disabledMcpjsonServers: ['a'] } }, {}, '-s user', { scopes: ['user'] }],
  [{ [USER]: ALL, [PROJECT]: ALL }, { names: ['a'] }, '-s project -s user', { scopes: ['project', 'user'] }],
])('with %j, the hint after %j finishes the job', async (files, first, words, second) => {
  given({ ...SERVERS, ...files });
  expect((await reset(first)).stderr).toContain(`run \`mcpctl reset-project-choices ${words}\``);
  expect((await reset(second)).stderr).not.toContain('To clear');
  expect(await states()).toEqual(['a pending', 'b pending', 'c pending']);
});

test('a scope loses the three keys and nothing else', async () => {
  given({
    ...SERVERS,
    [PROJECT]: { model: 'opus', ...NOT_ALL, enabledMcpjsonServers: ['a'], disabledMcpjsonServers: ['b'] },
  });
  expect((await reset({ scopes: ['project'] })).stderr).toBe(`File modified: ${PROJECT}\n`);
  expect(jsonOf(PROJECT)).toEqual({ model: 'opus' });
});

test.each([PROJECT, LOCAL])('with a scope, a false in %s stays while it cancels a true', async (path) => {
  given({ ...SERVERS, [USER]: ALL, [path]: { ...NOT_ALL, disabledMcpjsonServers: ['a', 'b', 'c'] } });
  await reset({ scopes: ['project'] });
  expect(await states()).toEqual(['a pending', 'b pending', 'c pending']);
});

test('with a scope, a broken list stays while it holds an approval back', async () => {
  given({ ...SERVERS, [USER]: ALL, [PROJECT]: { disabledMcpjsonServers: { a: true } } });
  const before = everything();
  await expect(reset({ scopes: ['project'] })).rejects.toThrow('approve "a"');
  expect(everything()).toEqual(before);
});

test.each([NOT_ALL, { disabledMcpjsonServers: 5 }])(
  'as in Claude Code, a plain reset deletes %j, and says what is then approved or stays changed',
  async (local) => {
    given(SERVERS);
    await capture((context) => approve(context, ['a'], {}));
    given({ ...mcpJson({ a: 'new', b: 'b' }), [USER]: ALL, [LOCAL]: local });
    const { stdout, stderr } = await reset();
    expect(stdout).toContain('2 servers (a, b) are still approved');
    expect(stderr).toContain('Still changed since you approved it, so mcpctl does not start it: a.');
    expect(await states()).toEqual(['a changed', 'b ready']);
  },
);
