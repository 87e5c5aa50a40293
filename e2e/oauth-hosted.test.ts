// The ways in which hosted servers depart from the specification, each put on a real OpenID provider.
import { describe, expect, test } from '@jest/globals';
import { certificateFor } from './servers/certificate.ts';
import { CONNECTED, NEEDS_AUTH, statuses, withServers } from './servers/checking.ts';
import { httpServer, sendJson } from './servers/http-server.ts';
import { DISCOVERY, protectedServer } from './servers/oauth-server.ts';
import { changeSignIn, expectRefusal, logIn, signedIn, startLogin, storedSignIn } from './servers/signing-in.ts';
import type { Sandbox } from './support/sandbox.ts';
import { onTerminal } from './support/terminal.ts';

const WELL_KNOWN = '/.well-known/oauth-authorization-server';
const CLAUDE = `console.log('claude got', JSON.stringify(process.argv.slice(2))); process.exit(7)`;

async function expectRefresh(sandbox: Sandbox, fields = {}, env = {}) {
  changeSignIn(sandbox, { accessToken: 'refused', ...fields });
  expect(await statuses(sandbox, { env })).toEqual({ docs: CONNECTED });
}

async function expectSignInAndRefresh(sandbox: Sandbox, env = {}) {
  const login = await logIn(sandbox, { env });
  expect(login).toMatchObject({ exit: 0 });
  await expectRefresh(sandbox, {}, env);
  return login;
}

/** A protected server whose entry names a copy of the provider's metadata, with these fields changed. */
async function withConfiguredMetadata(fields = {}) {
  const server = await protectedServer();
  const certificate = certificateFor('127.0.0.1');
  const metadata = { ...(await server.metadata()), ...fields };
  const { origin } = await httpServer((_, response) => sendJson(response, 200, metadata), certificate);
  const docs = { ...server.entry, oauth: { authServerMetadataUrl: `${origin}/anywhere` } };
  const sandbox = withServers({ docs }, { 'ca.pem': certificate.cert });
  return { server, sandbox, env: { NODE_EXTRA_CA_CERTS: sandbox.path('ca.pem') } };
}

describe('signing in and refreshing work', () => {
  test('when the metadata names an issuer on another origin', async () => {
    const { entry, origin, issuer, behaviour, metadata } = await protectedServer();
    behaviour.published = {
      '/metadata': { resource: entry.url, scopes_supported: ['read'] },
      [WELL_KNOWN]: await metadata(),
    };
    const sandbox = withServers({ docs: entry });
    await expectSignInAndRefresh(sandbox);
    expect(storedSignIn(sandbox)).toMatchObject({ issuer, discoveryState: { authorizationServerUrl: `${origin}/` } });
  });

  test('when the issuer is a template, and the redirect names none', async () => {
    const { entry, issuer, behaviour, provider } = await protectedServer();
    behaviour.amendments[DISCOVERY] = {
      issuer: `${issuer}/{tenantid}`,
      authorization_response_iss_parameter_supported: false,
    };
    provider.on('authorization.success', (_, answer) => delete answer.iss);
    await expectSignInAndRefresh(withServers({ docs: entry }));
  });

  test('when a secret is issued beside the method "none"', async () => {
    const client = { client_id: 'app', client_secret: 'hunter2hunter2' };
    const allowed = {
      redirect_uris: ['http://localhost/callback'],
      grant_types: ['authorization_code', 'refresh_token'],
    };
    const { entry, behaviour } = await protectedServer({
      clients: [{ ...client, ...allowed, application_type: 'native' }],
    });
    behaviour.amendments['/reg'] = { ...client, token_endpoint_auth_method: 'none' };
    await expectSignInAndRefresh(withServers({ docs: entry }));
  });

  test("when metadata redirects to another origin, which gets none of the entry's headers", async () => {
    const { entry, origin, issuer, behaviour, resourceMetadata, requests } = await protectedServer();
    const moved = { ...resourceMetadata, authorization_servers: [origin] };
    const elsewhere = await httpServer((_, response) => sendJson(response, 200, moved));
    behaviour.published = { '/metadata': elsewhere.origin, [DISCOVERY]: issuer + DISCOVERY };
    await expectSignInAndRefresh(withServers({ docs: { ...entry, headers: { 'X-Gateway': 'pass' } } }));
    expect([...elsewhere.seen, ...requests].filter(({ headers }) => 'x-gateway' in headers)).toEqual([]);
  });

  test('with the scopes that a configured metadata URL lists', async () => {
    const { sandbox, env } = await withConfiguredMetadata({ scopes_supported: ['write', 'read', 'offline_access'] });
    expect((await expectSignInAndRefresh(sandbox, env)).query.scope).toBe('write read offline_access');
  });

  test("with the challenge's scopes beside the resource's", async () => {
    const { entry, behaviour } = await protectedServer();
    behaviour.challenge = ', scope="write"';
    expect((await expectSignInAndRefresh(withServers({ docs: entry }))).query.scope).toBe('read write offline_access');
  });
});

test('MCP_OAUTH_CALLBACK_PORT chooses the port of the redirect', async () => {
  const sandbox = withServers({ docs: (await protectedServer()).entry });
  const other = await httpServer();
  const { port } = new URL(other.origin);
  const env = { MCP_OAUTH_CALLBACK_PORT: port };
  await expectRefusal(sandbox, `cannot listen on MCP_OAUTH_CALLBACK_PORT ${port}`, { env });
  other.server.close();
  expect(await logIn(sandbox, { env })).toMatchObject({
    exit: 0,
    query: { redirect_uri: `http://localhost:${port}/callback` },
  });
});

describe('stored credentials', () => {
  test('go to where the metadata came from, and not to a server that claims the same issuer', async () => {
    const { server, sandbox } = await signedIn();
    const genuine = await server.metadata();
    const other = await httpServer((_, response) => {
      const endpoints = { token_endpoint: `${other.origin}/token`, revocation_endpoint: `${other.origin}/revoke` };
      sendJson(response, 200, { ...genuine, ...endpoints });
    });
    server.resourceMetadata.authorization_servers = [other.origin];
    await expectRefresh(sandbox);
    const { clientId, refreshToken } = storedSignIn(sandbox);
    const { run, url } = await startLogin(sandbox);
    expect(url).not.toContain(clientId);
    run.press('ctrlC');
    await run.exit;
    await sandbox.run(['logout', 'docs']);
    expect(await server.provider.RefreshToken.find(refreshToken)).toBeUndefined();
    expect(other.seen.filter(({ method }) => method !== 'GET')).toEqual([]);
  });

  test('do not follow a redirect of the token request', async () => {
    const { server, sandbox } = await signedIn();
    const elsewhere = await httpServer();
    server.behaviour.intercept = async (path) => (path === '/token' ? elsewhere.origin : undefined);
    changeSignIn(sandbox, { accessToken: 'refused' });
    expect((await sandbox.run(['list'])).stderr).toContain('HTTP 307, and credentials do not follow that redirect');
    expect(elsewhere.seen).toEqual([]);
  });

  test('are refreshed from a record that says less about their source', async () => {
    const { server, sandbox } = await signedIn();
    await expectRefresh(sandbox, { discoveryState: { authorizationServerUrl: server.issuer } });
    await expectRefresh(sandbox, { discoveryState: undefined });
    await expectRefresh(sandbox, { discoveryState: undefined, issuer: undefined });
    expect(storedSignIn(sandbox).discoveryState).toMatchObject({ authorizationServerUrl: server.issuer });
  });

  test('are refreshed through a configured URL that their record does not name', async () => {
    const { server, sandbox, env } = await withConfiguredMetadata();
    await logIn(sandbox, { env });
    server.behaviour.intercept = async (path) => (path.startsWith('/.well-known') ? 404 : undefined);
    await expectRefresh(sandbox, { discoveryState: { authorizationServerUrl: server.issuer } }, env);
    expect(storedSignIn(sandbox).discoveryState.authServerMetadataUrl).toMatch(/anywhere$/);
  });

  test("of Claude Code's client are refreshed, but that client begins no sign-in", async () => {
    const { sandbox } = await signedIn();
    const { clientId } = storedSignIn(sandbox);
    await expectRefresh(sandbox, { mcpctlClientId: undefined });
    expect((await logIn(sandbox)).query.client_id).not.toBe(clientId);
  });
});

describe('a server that will not register us', () => {
  test.each([
    ['refused to register us (HTTP 403)', {}],
    ['only clients that publish', { registration_endpoint: undefined, client_id_metadata_document_supported: true }],
  ])('is handed on to claude with the reason: %s', async (reason, amendment) => {
    const { entry, behaviour } = await protectedServer();
    behaviour.intercept = async (path) => (path === '/reg' ? 403 : undefined);
    behaviour.amendments[DISCOVERY] = amendment;
    const sandbox = withServers({ docs: entry });
    sandbox.install('claude', CLAUDE);
    const flags = ['--settings', '{}', '--setting-sources', 'user,local'];
    const run = onTerminal(sandbox, [...flags, 'login', 'docs', '--no-browser']);
    expect(await run.exit).toBe(7);
    expect(run.screen()).toContain(reason);
    expect(run.screen()).toContain(JSON.stringify([...flags, 'mcp', 'login', '--no-browser', '--', 'docs']));
  });

  test('gets advice if there is no claude', async () => {
    const { entry, behaviour } = await protectedServer();
    behaviour.intercept = async (path) => (path === '/reg' ? 403 : undefined);
    const sandbox = withServers({ docs: entry });
    const env = { PATH: sandbox.path('bin') };
    expect(await expectRefusal(sandbox, 'the authorization server refused to register us', { env })).toMatch(
      /no `claude` on PATH[^]*--client-id/,
    );
  });

  test('is told apart from one that is out of order', async () => {
    const { entry, behaviour } = await protectedServer();
    behaviour.intercept = async (path) => (path === '/reg' ? 503 : undefined);
    const sandbox = withServers({ docs: entry });
    sandbox.install('claude', CLAUDE);
    await expectRefusal(sandbox, 'the authorization server answered HTTP 503');
  });
});

describe('the bad field is named', () => {
  test.each([
    [`the authorization server's OAuth metadata is not valid: "token_endpoint"`, { token_endpoint: 7 }, {}],
    [`the server's OAuth metadata is not valid: "scopes_supported"`, {}, { scopes_supported: 'read' }],
  ])('by login and by a health check: %s', async (reason, ofProvider, ofResource) => {
    const { entry, behaviour, resourceMetadata } = await protectedServer();
    behaviour.amendments[DISCOVERY] = ofProvider;
    Object.assign(resourceMetadata, ofResource);
    const sandbox = withServers({ docs: entry });
    await expectRefusal(sandbox, reason);
    expect(await sandbox.run(['list'])).toMatchObject({
      stdout: expect.stringContaining(NEEDS_AUTH),
      stderr: expect.stringContaining(`a sign-in to "docs" would fail: ${reason}`),
    });
  });

  test.each([
    [
      `'s OAuth metadata lacks "S256" in "code_challenge_methods_supported"`,
      DISCOVERY,
      { code_challenge_methods_supported: ['plain'] },
    ],
    [`'s answer is not valid: "client_id"`, '/reg', { client_id: null }],
  ])('by login: the authorization server%s', async (reason, path, amendment) => {
    const { entry, behaviour } = await protectedServer();
    behaviour.amendments[path] = amendment;
    await expectRefusal(withServers({ docs: entry }), `the authorization server${reason}`);
  });
});
