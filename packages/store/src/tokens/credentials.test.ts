import { expect, jest, test } from '@jest/globals';
import { everything, given, MACHINE, memory, textOf } from '../testing/memory.ts';

const { clearNeedsAuth, credentialKey, tokenStorage } = await import('./credentials.ts');

const STORE = '/home/.claude/.credentials.json';
const server = { name: 'srv', type: 'http', url: 'http://127.0.0.1:9200/mcp', headers: {} } as const;

test.each([
  [{}, 'srv|df2d595a10b4672d'],
  [{ headers: { Z: '1', A: 'bar' } }, 'srv|255f014bc76a1d9d'],
  [{ type: 'sse' as const }, 'srv|ee21db173ddb12f8'],
])("the key for %j is Claude Code's", (fields, key) => {
  expect(credentialKey({ ...server, ...fields })).toBe(key);
});

test("a write keeps the account's login", async () => {
  given({ [STORE]: '{"claudeAiOauth":{"accessToken":"account"}}' });
  await tokenStorage(MACHINE, server).write({ accessToken: 'new' });
  expect(textOf(STORE)).toBe(
    '{"claudeAiOauth":{"accessToken":"account"},"mcpOAuth":{"srv|df2d595a10b4672d":{"accessToken":"new"}}}',
  );
});

test('a corrupt store is never overwritten', async () => {
  given({ [STORE]: '{"claudeAiOauth":' });
  await expect(tokenStorage(MACHINE, server).write({ accessToken: 'new' })).rejects.toThrow(STORE);
  expect(textOf(STORE)).toBe('{"claudeAiOauth":');
});

test('a check for room changes nothing, and finds a full disk', async () => {
  given({ [STORE]: '{}' });
  const before = everything();
  await tokenStorage(MACHINE, server).checkRoomFor({ accessToken: 'old' });
  jest.spyOn(memory, 'writeFileSync').mockImplementation(() => {
    throw Object.assign(new Error('full'), { code: 'ENOSPC' });
  });
  await expect(tokenStorage(MACHINE, server).checkRoomFor({ accessToken: 'old' })).rejects.toThrow('no space');
  expect(everything()).toEqual(before);
});

test("a refresh holds Claude Code's lock for that server", async () => {
  given({});
  const during = await tokenStorage(MACHINE, server).exclusively(async () => everything());
  expect(Object.keys(during)).toContain('/home/.claude/mcp-refresh-srv_df2d595a10b4672d.lock.lock');
  expect(everything()).toMatchObject({ '/home': null });
});

test('only the one name leaves the needs-auth cache', async () => {
  given({ '/home/.claude/mcp-needs-auth-cache.json': '{"srv":{},"other":{}}' });
  await clearNeedsAuth(MACHINE, 'srv');
  expect(textOf('/home/.claude/mcp-needs-auth-cache.json')).toBe('{"other":{}}');
});
