import { once } from 'node:events';
import { chmodSync, readdirSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { CONNECTED, failed, NEEDS_AUTH, statuses, until, withServers } from './servers/checking.ts';
import { httpServer, sendJson } from './servers/http-server.ts';
import { DISCOVERY, protectedServer } from './servers/oauth-server.ts';
import { changeSignIn, signedIn, STORE, storedSignIn } from './servers/signing-in.ts';

const expiringSoon = () => ({ expiresAt: Date.now() + 60_000 });

describe('a health check', () => {
  test('registers no client and writes nothing', async () => {
    const server = await protectedServer();
    const sandbox = withServers({ http: server.entry, sse: { ...server.entry, type: 'sse' } });
    expect(await statuses(sandbox)).toEqual({ http: NEEDS_AUTH, sse: NEEDS_AUTH });
    expect(server.requests.filter(({ path }) => !path.startsWith('/.well-known'))).toEqual([]);
    expect(readdirSync(sandbox.path('home'))).toEqual(['.claude.json']);
  });

  test('refreshes a token that is about to expire or is refused, and no other', async () => {
    const { server, sandbox } = await signedIn();
    for (const [refreshes, change] of [{}, expiringSoon(), { accessToken: 'refused' }].entries()) {
      changeSignIn(sandbox, change);
      expect(await statuses(sandbox)).toEqual({ docs: CONNECTED });
      expect(server.refreshes).toHaveLength(refreshes);
    }
  });

  test('in two processes at once spends a rotating refresh token once', async () => {
    const { server, sandbox } = await signedIn();
    changeSignIn(sandbox, expiringSoon());
    const { refreshToken } = storedSignIn(sandbox);
    // Neither goes on until both have read the old token.
    let arrived = 0;
    server.behaviour.intercept = async (path) => {
      if (path === DISCOVERY) arrived++;
      if (path === DISCOVERY) await until(() => arrived >= 2);
    };
    expect(await Promise.all([statuses(sandbox), statuses(sandbox)])).toEqual([
      { docs: CONNECTED },
      { docs: CONNECTED },
    ]);
    expect(server.refreshes).toEqual([refreshToken]);
    expect(await server.provider.RefreshToken.find(storedSignIn(sandbox).refreshToken)).toMatchObject({
      isValid: true,
    });
  });

  test('that is interrupted during a refresh still stores the new token and frees the lock', async () => {
    const { server, sandbox } = await signedIn();
    changeSignIn(sandbox, expiringSoon());
    const { refreshToken } = storedSignIn(sandbox);
    // When this one is hung up on, the signal has been heard.
    const silent = await httpServer(() => {});
    const connected = once(silent.server, 'connection');
    sandbox.write({ 'home/.claude.json': { mcpServers: { docs: server.entry, silent: silent.entry } } });
    const { child, done } = sandbox.start(['list']);
    server.behaviour.intercept = async (path) => {
      if (path !== '/token') return;
      const [socket] = await connected;
      child.kill('SIGINT');
      await until(() => socket.destroyed);
    };
    expect((await done).exit).toBe(130);
    expect(storedSignIn(sandbox).refreshToken).not.toBe(refreshToken);
    expect(readdirSync(sandbox.path('home/.claude'))).toEqual(['.credentials.json']);
  });

  test('spends no refresh token while its successor could not be stored', async () => {
    const { server, sandbox } = await signedIn();
    changeSignIn(sandbox, expiringSoon());
    chmodSync(sandbox.path(STORE), 0o400);
    const { stdout, stderr } = await sandbox.run(['list']);
    expect(stdout).toContain(CONNECTED);
    expect(stderr).toContain(`was not renewed. Cannot write ${sandbox.path(STORE)}: the file is read-only.`);
    expect(server.refreshes).toEqual([]);
  });

  test('blanks tokens that are no longer granted, and keeps the client', async () => {
    const { sandbox } = await signedIn();
    const { clientId } = storedSignIn(sandbox);
    changeSignIn(sandbox, { accessToken: 'refused', refreshToken: 'unknown' });
    expect(await statuses(sandbox)).toEqual({ docs: NEEDS_AUTH });
    expect(storedSignIn(sandbox)).toMatchObject({ accessToken: '', clientId });
    expect(storedSignIn(sandbox)).not.toHaveProperty('refreshToken');
  });

  test('tries the old token while the authorization server is out of order', async () => {
    const { server, sandbox } = await signedIn();
    changeSignIn(sandbox, expiringSoon());
    const before = sandbox.read(STORE);
    server.behaviour.intercept = async (path) => (path === '/token' ? 503 : undefined);
    expect(await sandbox.run(['list'])).toMatchObject({
      stdout: expect.stringContaining(CONNECTED),
      stderr: expect.stringContaining('was not renewed: the authorization server answered HTTP 503'),
    });
    expect(sandbox.read(STORE)).toBe(before);
  });

  test('masks a token that the server quotes', async () => {
    const { entry } = await httpServer(({ headers }, response) =>
      sendJson(response, 500, { error: `bad ${headers.authorization?.slice('Bearer '.length)}` }),
    );
    const sandbox = withServers({});
    // Adding a client secret reveals the key under which the store files this server.
    const add = ['add', '-t', 'http', '--client-id', 'app', '--client-secret', 'docs', entry.url];
    await sandbox.run(add, { env: { MCP_CLIENT_SECRET: 'unused' } });
    const [key] = Object.keys(sandbox.json(STORE).mcpOAuthClientConfig);
    sandbox.write({ [STORE]: { mcpOAuth: { [key!]: { accessToken: 'hunter2hunter2' } } } });
    expect(await statuses(sandbox)).toEqual({ docs: failed('HTTP 500: bad [REDACTED]') });
  });

  test('blames a corrupt store only where a token is wanted', async () => {
    const servers = { open: (await httpServer()).entry, guarded: (await protectedServer()).entry };
    const sandbox = withServers(servers, { [STORE]: '{' });
    expect(await statuses(sandbox)).toEqual({ open: CONNECTED, guarded: expect.stringContaining(sandbox.path(STORE)) });
  });
});

describe('logout', () => {
  const SIGNED_OUT = { exit: 0, stdout: 'Signed out of "docs".\n' };

  test('deletes and revokes the tokens, and may be repeated', async () => {
    const { server, sandbox } = await signedIn();
    const { accessToken, refreshToken } = storedSignIn(sandbox);
    expect(await sandbox.run(['logout', 'docs'])).toEqual({
      ...SIGNED_OUT,
      stderr: expect.not.stringContaining('warning'),
    });
    expect(sandbox.json(STORE).mcpOAuth).toEqual({});
    expect(await server.provider.RefreshToken.find(refreshToken)).toBeUndefined();
    expect(await server.provider.AccessToken.find(accessToken)).toBeUndefined();
    expect(await sandbox.run(['logout', 'docs'])).toMatchObject(SIGNED_OUT);
  });

  test('warns if they cannot be revoked', async () => {
    const { server, sandbox } = await signedIn();
    server.behaviour.intercept = async (path) => (path === '/token/revocation' ? 503 : undefined);
    const stderr = expect.stringContaining('could not be revoked: HTTP 503');
    expect(await sandbox.run(['logout', 'docs'])).toEqual({ ...SIGNED_OUT, stderr });
    expect(sandbox.json(STORE).mcpOAuth).toEqual({});
  });

  test('leaves a corrupt store alone', async () => {
    const sandbox = withServers({ docs: (await httpServer()).entry }, { [STORE]: '{' });
    const stderr = expect.stringContaining('may still be in use');
    expect(await sandbox.run(['logout', 'docs'])).toEqual({ exit: 1, stdout: '', stderr });
    expect(sandbox.read(STORE)).toBe('{');
  });
});

test('remove succeeds when the store cannot be written, and says what it left', async () => {
  const { sandbox } = await signedIn();
  chmodSync(sandbox.path(STORE), 0o400);
  const stderr = expect.stringContaining(`of "docs" are still stored. Cannot write ${sandbox.path(STORE)}`);
  expect(await sandbox.run(['remove', 'docs'])).toMatchObject({ exit: 0, stderr });
  expect(sandbox.json('home/.claude.json').mcpServers).toEqual({});
});
