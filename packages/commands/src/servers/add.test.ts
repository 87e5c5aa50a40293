import { expect, test } from '@jest/globals';
import { capture, everything, given, MCP, STATE, textOf } from '../testing/harness.ts';
import type { SaveOptions } from './save-servers.ts';

const { addJson } = await import('../index.ts');

const add = (entry: object, options: SaveOptions) =>
  capture((context) => addJson(context, 'docs', JSON.stringify(entry), options));
const docs = (command: string) => ({ mcpServers: { docs: { command, args: [] } } });

test.each([
  [STATE, 'user'],
  [MCP, 'project'],
  ['/.mcp.json', 'project'],
])('--replace without a scope replaces the entry in %s, and adds no other', async (path, scope) => {
  given({ [path]: docs('old') });
  expect((await add({ command: 'new' }, { replace: true })).stdout).toContain(`to ${scope} config`);
  expect(JSON.parse(textOf(path))).toEqual(docs('new'));
  expect(JSON.stringify(everything()).match(/docs/g)).toHaveLength(1);
});

test('--replace without a scope adds a new name locally', async () => {
  given({});
  expect((await add({ command: 'new' }, { replace: true })).stdout).toContain('to local config');
});

test('--replace does not guess between scopes', async () => {
  given({ [STATE]: docs('mine'), [MCP]: docs('ours') });
  const before = everything();
  await expect(add({ command: 'new' }, { replace: true })).rejects.toMatchObject({
    details: ['mcpctl add-json docs --replace -s project …', 'mcpctl add-json docs --replace -s user …'],
  });
  expect(everything()).toEqual(before);
});

test.each([
  [{ command: 'a', env: { API_KEY: '[REDACTED]' } }, 'env'],
  [{ type: 'http', url: 'https://me:[REDACTED]@host' }, 'url'],
])('the mask in %j is never stored', async (entry, field) => {
  given({ [STATE]: docs('old') });
  await expect(add(entry, { replace: true })).rejects.toThrow(`"${field}" holds a mask`);
  expect(JSON.parse(textOf(STATE))).toEqual(docs('old'));
});

test.each([
  ['project', 'hunter2', true],
  ['project', '${API_KEY}', false],
  ['user', 'hunter2', false],
] as const)('in the %s scope, the key %s is warned of: %s', async (scope, key, isWarned) => {
  given({});
  const { stderr } = await add({ command: 'a', env: { API_KEY: key } }, { scope });
  expect(stderr.includes('has a secret in env.API_KEY')).toBe(isWarned);
});
