import { expect, jest, test } from '@jest/globals';
import { everything, given, MACHINE, memory, textOf } from '../testing/memory.ts';

const { credentialKey } = await import('./credentials.ts');
const { clearNeedsAuth, tokenStorage } = await import('./index.ts');

const STORE = '/home/.claude/.credentials.json';
const server = { name: 'srv', type: 'http', url: 'http://127.0.0.1:9200/mcp', headers: {} } as const;
/** For a command of its own, which has read nothing yet. */
const storage = (env = {}) => tokenStorage({ ...MACHINE, env }, server);

test.each([
  [{}, 'srv|df2d595a10b4672d'],
  [{ headers: { Z: '1', A: 'bar' } }, 'srv|255f014bc76a1d9d'],
  [{ type: 'sse' as const }, 'srv|ee21db173ddb12f8'],
])("the key for %j is Claude Code's", (fields, key) => {
  expect(credentialKey({ ...server, ...fields })).toBe(key);
});

test("a write keeps the account's login", async () => {
  given({ [STORE]: '{"claudeAiOauth":{"accessToken":"account"}}' });
  await storage().write({ accessToken: 'new' });
  expect(textOf(STORE)).toBe(
    '{"claudeAiOauth":{"accessToken":"account"},"mcpOAuth":{"srv|df2d595a10b4672d":{"accessToken":"new"}}}',
  );
});

test('a corrupt store is never overwritten', async () => {
  given({ [STORE]: '{"claudeAiOauth":' });
  await expect(storage().write({ accessToken: 'new' })).rejects.toThrow(STORE);
  expect(textOf(STORE)).toBe('{"claudeAiOauth":');
});

test('a check for room changes nothing, and finds a full disk', async () => {
  given({ [STORE]: '{}' });
  const before = everything();
  await storage().hasRoomFor({ accessToken: 'old' });
  jest.spyOn(memory, 'writeFileSync').mockImplementation(() => {
    throw Object.assign(new Error('full'), { code: 'ENOSPC' });
  });
  await expect(storage().hasRoomFor({ accessToken: 'old' })).rejects.toThrow('no space');
  expect(everything()).toEqual(before);
});

test("a refresh holds Claude Code's lock for that server", async () => {
  given({});
  const during = await storage().exclusively(async () => everything());
  expect(Object.keys(during)).toContain('/home/.claude/mcp-refresh-srv_df2d595a10b4672d.lock.lock');
  expect(everything()).toMatchObject({ '/home': null });
});

test('only the one name leaves the needs-auth cache', async () => {
  given({ '/home/.claude/mcp-needs-auth-cache.json': '{"srv":{},"other":{}}' });
  await clearNeedsAuth(MACHINE, 'srv');
  expect(textOf('/home/.claude/mcp-needs-auth-cache.json')).toBe('{"other":{}}');
});

test('the store is read again under the refresh lock', async () => {
  given({});
  const tokens = storage();
  expect(tokens.read()).toBeUndefined();
  await storage().write({ accessToken: 'from elsewhere' });
  expect(await tokens.exclusively(async () => tokens.read())).toEqual({ accessToken: 'from elsewhere' });
});

test.each([
  [{ CLAUDE_CONFIG_DIR: '/config' }, {}, '/config'],
  [{ CLAUDE_CONFIG_DIR: '/config', CLAUDE_SECURESTORAGE_CONFIG_DIR: '/safe' }, {}, '/safe'],
  [{ CLAUDE_CONFIG_DIR: '/config', CLAUDE_SECURESTORAGE_CONFIG_DIR: '' }, {}, '/home/.claude'],
  [{}, { CLAUDE_SECURESTORAGE_CONFIG_DIR: '/safe' }, '/safe'],
])("with %j in the shell and %j in the user's settings, tokens go to %s", async (shell, env, folder) => {
  given({ '/home/.claude/settings.json': JSON.stringify({ env }), [`${folder}/.credentials.json`]: '{}' });
  const tokens = storage(shell);
  await tokens.write({ accessToken: 'new' });
  expect(textOf(`${folder}/.credentials.json`)).toContain('"new"');
  const during = await tokens.exclusively(async () => everything());
  expect(Object.keys(during)).toContain(`${folder}/mcp-refresh-srv_df2d595a10b4672d.lock.lock`);
});
