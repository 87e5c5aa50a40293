import { expect, test } from '@jest/globals';
import { decide } from '@mcpctl/core';
import { given, MACHINE } from '../testing/memory.ts';

const { readSnapshot } = await import('./snapshot.ts');

const denying = (serverName: string) => ({ deniedMcpServers: [{ serverName }] });
const KEY = { ANTHROPIC_API_KEY: 'key' };

test.each<[string, Record<string, string>, Record<string, unknown>, string]>([
  ['an API key', KEY, {}, 'server'],
  ['a login', {}, { '/home/.claude/.credentials.json': { claudeAiOauth: {} } }, 'server'],
  ["a key in the user's settings", {}, { '/home/.claude/settings.json': { env: KEY } }, 'server'],
  ['no login', {}, {}, 'files'],
  ['another provider', { ...KEY, CLAUDE_CODE_USE_BEDROCK: '1' }, {}, 'files'],
  ['another API', { ...KEY, ANTHROPIC_BASE_URL: 'https://gateway.example' }, {}, 'files'],
  [
    'another provider in a repository',
    KEY,
    { '/app/.claude/settings.json': { env: { CLAUDE_CODE_USE_BEDROCK: '1' } } },
    'server',
  ],
  ['an empty cache', KEY, { '/home/.claude/remote-settings.json': {} }, 'files'],
])("with %s, either the rules of the organization's server or its files hold", (_, env, files, blocked) => {
  given({
    '/home/.claude.json': { mcpServers: { server: { command: 'a' }, files: { command: 'b' } } },
    '/home/.claude/remote-settings.json': denying('server'),
    '/managed/managed-settings.json': denying('files'),
    ...files,
  });
  const { candidates } = decide(readSnapshot({ ...MACHINE, env }));
  expect(candidates.flatMap(({ name, state }) => (state === 'blocked' ? [name] : []))).toEqual([blocked]);
});
