import { chmodSync, statSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { certificateFor } from './servers/certificate.ts';
import { CONNECTED, NEEDS_AUTH, statuses, until, withServers } from './servers/checking.ts';
import { httpServer, sendJson } from './servers/http-server.ts';
import { approveInBrowser, protectedServer } from './servers/oauth-server.ts';
import {
  changeSignIn,
  expectRefusal,
  FAILURE,
  logIn,
  signedIn,
  startLogin,
  STORE,
  storedSignIn,
} from './servers/signing-in.ts';

const NEEDS_AUTH_CACHE = 'home/.claude/mcp-needs-auth-cache.json';

function metadataOf(issuer: string) {
  const endpoints = { authorization_endpoint: `${issuer}/authorize`, token_endpoint: `${issuer}/token` };
  return { issuer, response_types_supported: ['code'], ...endpoints };
}

/** A server that is its own authorization server, with this in its metadata. */
async function publishing(fields: object) {
  const { entry, origin } = await httpServer(({ path }, response) => {
    const metadata = { resource: origin, ...metadataOf(origin), ...fields };
    sendJson(response, path.includes('.well-known') ? 200 : 401, metadata);
  });
  return entry;
}

describe('login', () => {
  test('registers, opens the browser, and stores tokens that connect', async () => {
    const server = await protectedServer();
    const sandbox = withServers(
      { docs: { ...server.entry, headers: { 'X-Gateway': 'pass' } } },
      { [STORE]: { claudeAiOauth: { accessToken: 'account' } }, [NEEDS_AUTH_CACHE]: { docs: {}, other: {} } },
    );
    sandbox.install('browser', `require('fs').writeFileSync('opened', JSON.stringify(process.argv.slice(2)))`);
    expect(await statuses(sandbox)).toEqual({ docs: NEEDS_AUTH });

    const { run, url } = await startLogin(sandbox, [], { env: { BROWSER: 'browser' } });
    await until(() => sandbox.exists('project/opened') && sandbox.read('project/opened'));
    expect(sandbox.json('project/opened')).toEqual([url]);
    expect(Object.fromEntries(new URL(url).searchParams)).toMatchObject({
      code_challenge_method: 'S256',
      resource: server.entry.url,
      scope: 'read offline_access',
      prompt: 'consent',
    });
    await fetch((await approveInBrowser(url)).replace('localhost', '127.0.0.1'));
    expect(await run.exit).toBe(0);
    expect(run.screen()).toContain('Authenticated with "docs".');

    const { accessToken, refreshToken, ...rest } = storedSignIn(sandbox);
    expect(rest).toEqual({
      serverName: 'docs',
      serverUrl: server.entry.url,
      expiresAt: expect.any(Number),
      scope: 'read offline_access',
      clientId: expect.any(String),
      mcpctlClientId: rest.clientId,
      issuer: server.issuer,
      redirectUri: expect.stringMatching(/^http:\/\/localhost:\d+\/callback$/),
      discoveryState: {
        authorizationServerUrl: server.issuer,
        resourceMetadataUrl: expect.any(String),
        authServerMetadataUrl: null,
        oauthMetadataFound: true,
      },
    });
    for (const token of [accessToken, refreshToken]) expect(run.output).not.toContain(token);
    expect(statSync(sandbox.path(STORE)).mode & 0o777).toBe(0o600);
    expect(sandbox.json(STORE).claudeAiOauth).toEqual({ accessToken: 'account' });
    expect(sandbox.json(NEEDS_AUTH_CACHE)).toEqual({ other: {} });
    expect(await statuses(sandbox)).toEqual({ docs: CONNECTED });
    // The entry's headers are for its own origin only.
    expect(server.seenByServer.every(({ headers }) => headers['x-gateway'] === 'pass')).toBe(true);
    expect(server.requests.filter(({ headers }) => 'x-gateway' in headers)).toEqual([]);
  });

  test('takes a pasted address, and asks again for one with the wrong state', async () => {
    const sandbox = withServers({ docs: (await protectedServer()).entry });
    const { run, url } = await startLogin(sandbox);
    const redirect = await approveInBrowser(url);
    run.paste(`${redirect.replace('state=', 'state=x')}\n`);
    await run.waitFor('not from this sign-in');
    run.paste(`${redirect}&padding=${'x'.repeat(5000)}\n`);
    expect(await run.exit).toBe(0);
    expect(run.output).not.toContain(new URL(redirect).searchParams.get('code'));
    expect(await statuses(sandbox)).toEqual({ docs: CONNECTED });
  });

  test('uses a configured client and its secret, also to refresh', async () => {
    const client = { client_id: 'app', client_secret: 'hunter2hunter2', application_type: 'native' };
    const allowed = {
      redirect_uris: ['http://localhost/callback'],
      grant_types: ['authorization_code', 'refresh_token'],
    };
    const server = await protectedServer({ registers: false, clients: [{ ...client, ...allowed }] });
    const sandbox = withServers({});
    const add = ['add', '-t', 'http', '--client-id', 'app', '--client-secret', 'docs', server.entry.url];
    await sandbox.run(add, { env: { MCP_CLIENT_SECRET: client.client_secret } });
    expect(await logIn(sandbox)).toMatchObject({ exit: 0, query: { client_id: 'app' } });
    changeSignIn(sandbox, { accessToken: 'refused' });
    expect(await statuses(sandbox)).toEqual({ docs: CONNECTED });
  });

  test('asks for a further scope that the server has come to need', async () => {
    const { server, sandbox } = await signedIn();
    server.behaviour.requiredScope = 'write';
    expect(await statuses(sandbox)).toEqual({ docs: NEEDS_AUTH });
    expect(await logIn(sandbox)).toMatchObject({ exit: 0, query: { scope: 'read offline_access write' } });
    expect(await statuses(sandbox)).toEqual({ docs: CONNECTED });
  });

  test('keeps the first token when a second login is denied or interrupted', async () => {
    const { server, sandbox } = await signedIn();
    const before = sandbox.read(STORE);
    server.behaviour.userConsents = false;
    const denied = await logIn(sandbox);
    expect(denied).toMatchObject({ exit: 1, query: { client_id: storedSignIn(sandbox).clientId } });
    expect(denied.screen).toContain(`${FAILURE}the authorization server refused: access_denied`);

    const { run } = await startLogin(sandbox);
    run.press('ctrlC');
    expect(await run.exit).toBe(130);
    expect(sandbox.read(STORE)).toBe(before);
    expect(await statuses(sandbox)).toEqual({ docs: CONNECTED });
  });

  test('reads the metadata from oauth.authServerMetadataUrl, and asks for oauth.scopes', async () => {
    const certificate = certificateFor('127.0.0.1');
    const { origin } = await httpServer((_, response) => sendJson(response, 200, metadataOf(origin)), certificate);
    const oauth = { clientId: 'app', scopes: 'one two', authServerMetadataUrl: `${origin}/anywhere` };
    const sandbox = withServers({ docs: { ...(await publishing({})), oauth } }, { 'ca.pem': certificate.cert });
    const { url } = await startLogin(sandbox, undefined, { env: { NODE_EXTRA_CA_CERTS: sandbox.path('ca.pem') } });
    expect(url).toContain(`${origin}/authorize?`);
    expect(new URL(url).searchParams.get('scope')).toBe('one two');
  });

  test('refuses a code that another issuer sent', async () => {
    const server = await protectedServer();
    const { run, url } = await startLogin(withServers({ docs: server.entry }));
    run.paste(`${(await approveInBrowser(url)).replace('iss=http', 'iss=https')}\n`);
    expect(await run.exit).toBe(1);
    expect(run.screen()).toContain('the redirect is not from the authorization server that was asked: "iss" is https');
    expect(server.requests.map(({ path }) => path)).not.toContain('/token');
  });
});

describe('login does not begin', () => {
  test('without a way to register', async () => {
    await expectRefusal(
      withServers({ docs: await publishing({}) }),
      'the authorization server does not register clients',
    );
  });

  test('for metadata about another resource', async () => {
    const docs = await publishing({ resource: 'http://127.0.0.2/mcp' });
    await expectRefusal(withServers({ docs }), "the server's OAuth metadata is for another resource");
  });

  test('for an address that is not a web page', async () => {
    const docs = { ...(await publishing({ authorization_endpoint: 'file:///bin/sh' })), oauth: { clientId: 'app' } };
    await expectRefusal(withServers({ docs }), 'the authorization endpoint is not an http or https URL');
  });

  test('with a configured Authorization header', async () => {
    const docs = { ...(await publishing({})), headers: { Authorization: 'Bearer x' } };
    await expectRefusal(withServers({ docs }), 'the server is configured with an Authorization header');
  });

  test('with a corrupt store, which stays as it is', async () => {
    const sandbox = withServers({ docs: await publishing({}) }, { [STORE]: '{"mcpOAuth": ' });
    await expectRefusal(sandbox, sandbox.path(STORE));
    expect(sandbox.read(STORE)).toBe('{"mcpOAuth": ');
  });

  test('with a store that could not take the tokens', async () => {
    const sandbox = withServers({ docs: await publishing({}) }, { [STORE]: {} });
    chmodSync(sandbox.path(STORE), 0o400);
    await expectRefusal(sandbox, `Cannot write ${sandbox.path(STORE)}: the file is read-only.`);
  });

  test('without a terminal', async () => {
    const result = await withServers({ docs: await publishing({}) }).run(['login', 'docs']);
    expect(result).toEqual({ exit: 1, stdout: '', stderr: `error: ${FAILURE}signing in needs a terminal\n` });
  });
});

test.each(['login', 'logout'])(
  '%s refuses unknown, stdio and unapproved servers, and contacts none',
  async (command) => {
    const { entry, seen } = await httpServer();
    const sandbox = withServers(
      { local: { command: 'true' } },
      { 'project/.mcp.json': { mcpServers: { pending: entry } } },
    );
    const reasons = {
      unknown: 'No MCP server named "unknown"',
      local: 'is a stdio server',
      pending: 'Pending approval',
    };
    for (const [name, reason] of Object.entries(reasons)) {
      expect(await sandbox.run([command, name])).toEqual({
        exit: 1,
        stdout: '',
        stderr: expect.stringContaining(reason),
      });
    }
    expect(seen).toEqual([]);
  },
);
