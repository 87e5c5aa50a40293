import { createPrivateKey } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import { certificateFor } from './servers/certificate.ts';
import { CONNECTED, failed, statuses, statusOf, withServers } from './servers/checking.ts';
import { httpServer } from './servers/http-server.ts';
import { proxyServer } from './servers/proxy-server.ts';
import { websocketServer } from './servers/websocket-server.ts';

const DAMAGED = '-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n';
const both = (status: string) => ({ https: status, wss: status });
const through = (origin: string, variable: string) => `through the proxy ${new URL(origin).host}, from ${variable}`;

const UNTRUSTED = failed("the server's certificate is not trusted; NODE_EXTRA_CA_CERTS can name its authority");

/** Servers for https and wss, and the setting that makes their certificate trusted. */
async function secureServers(address = '127.0.0.1', clientAuthority?: string) {
  const certificate = { ...certificateFor(address), ca: clientAuthority };
  const https = (await httpServer(undefined, certificate)).entry;
  const wss = (await websocketServer({ certificate })).entry;
  const sandbox = withServers(
    { https, wss },
    { 'ca.pem': certificate.cert, 'authorities/ours.pem': DAMAGED + certificate.cert },
  );
  return { sandbox, trust: { NODE_EXTRA_CA_CERTS: sandbox.path('ca.pem') } };
}

describe('TLS', () => {
  test('wants a trusted certificate', async () => {
    const { sandbox, trust } = await secureServers();
    expect(await statuses(sandbox)).toEqual({ https: UNTRUSTED, wss: UNTRUSTED });
    expect(await statuses(sandbox, { env: trust })).toEqual({ https: CONNECTED, wss: CONNECTED });
  });

  test.each([
    ['NODE_EXTRA_CA_CERTS', '{ROOT}/authorities/ours.pem'],
    ['NODE_TLS_REJECT_UNAUTHORIZED', '0'],
  ])('takes %s from the settings', async (name, value) => {
    const { sandbox } = await secureServers();
    sandbox.write({ 'home/.claude/settings.json': { env: { [name]: value } } });
    expect(await statuses(sandbox)).toEqual(both(CONNECTED));
  });

  test("takes nothing from a repository's settings before it is trusted", async () => {
    const { sandbox, trust } = await secureServers();
    sandbox.write({
      'home/.claude.json': { mcpServers: sandbox.json('home/.claude.json').mcpServers },
      'project/.claude/settings.json': { env: { ...trust, NODE_TLS_REJECT_UNAUTHORIZED: '0' } },
    });
    expect(await statuses(sandbox)).toEqual(both(UNTRUSTED));
  });

  test.each([
    ['SSL_CERT_FILE', 'ca.pem'],
    ['SSL_CERT_DIR', 'authorities'],
  ])("trusts the system's store at %s, unless CLAUDE_CODE_CERT_STORE leaves it out", async (name, path) => {
    const { sandbox } = await secureServers();
    const withStores = (CLAUDE_CODE_CERT_STORE: string) =>
      statuses(sandbox, { env: { [name]: sandbox.path(path), CLAUDE_CODE_CERT_STORE } });
    expect(await withStores('')).toEqual(both(CONNECTED));
    expect(await withStores('system')).toEqual(both(CONNECTED));
    expect(await withStores('bundled')).toEqual(both(UNTRUSTED));
  });

  test('shows a client certificate, and says why it could not', async () => {
    const client = certificateFor('127.0.0.9');
    const { sandbox, trust } = await secureServers('127.0.0.1', client.cert);
    const locked = { type: 'pkcs8', format: 'pem', cipher: 'aes-256-cbc', passphrase: 'sesame' } as const;
    sandbox.write({
      'client.pem': client.cert,
      'client.key': createPrivateKey(client.key).export(locked),
      'home/.claude/settings.json': { env: { CLAUDE_CODE_CLIENT_CERT: '{ROOT}/client.pem' } },
    });
    const withKey = (file: string, CLAUDE_CODE_CLIENT_KEY_PASSPHRASE = '') =>
      statuses(sandbox, {
        env: { ...trust, CLAUDE_CODE_CLIENT_KEY: sandbox.path(file), CLAUDE_CODE_CLIENT_KEY_PASSPHRASE },
      });
    const refused = (note: string) => both(expect.stringMatching(`^✘ .*; ${note}`) as unknown as string);
    expect(await withKey('client.key', 'sesame')).toEqual(both(CONNECTED));
    expect(await withKey('client.key', 'barley')).toEqual(refused('the client certificate was not used'));
    expect(await withKey('missing.key')).toEqual(refused('CLAUDE_CODE_CLIENT_KEY names no readable file'));
  });

  test('wants a certificate for that host', async () => {
    const { sandbox, trust } = await secureServers('127.0.0.2');
    const mismatch = failed("the server's certificate is for another host");
    expect(await statuses(sandbox, { env: trust })).toEqual({ https: mismatch, wss: mismatch });
  });
});

describe('a proxy', () => {
  test('is handed plain requests, with its login', async () => {
    const [proxy, { entry }] = await Promise.all([proxyServer(), httpServer()]);
    expect(await statusOf(entry, { HTTP_PROXY: proxy.origin.replace('//', '//ada:secret@') })).toBe(CONNECTED);
    const request = { method: 'POST', port: new URL(entry.url).port, authorization: `Basic ${btoa('ada:secret')}` };
    expect(proxy.seen).toEqual(Array.from({ length: 4 }, () => request));
  });

  test('tunnels TLS and WebSockets, and the certificate is still checked', async () => {
    const [proxy, { sandbox, trust }] = await Promise.all([proxyServer(), secureServers()]);
    const env = { HTTPS_PROXY: proxy.origin };
    expect(await statuses(sandbox, { env: { ...env, ...trust } })).toEqual({ https: CONNECTED, wss: CONNECTED });
    expect(proxy.seen.map(({ method }) => method)).toEqual(['CONNECT', 'CONNECT']);
    expect(await statuses(sandbox, { env })).toEqual(both(`${UNTRUSTED}; ${through(proxy.origin, 'HTTPS_PROXY')}`));
  });

  test.each([
    ['HTTP/1.1 403 Forbidden', 'HTTP 403'],
    ['hello', 'its answer is not HTTP'],
  ])('that answers %j to a tunnel is not mistaken for the server', async (answer, cause) => {
    const { server, origin } = await httpServer();
    server.on('connect', (_, socket) => socket.end(`${answer}\r\n\r\n`));
    const url = origin.replace('http', 'https');
    const sandbox = withServers({ https: { type: 'http', url }, wss: { type: 'ws', url } });
    expect(await statuses(sandbox, { env: { HTTPS_PROXY: origin } })).toEqual(
      both(failed(`the proxy refused the connection (${cause}); ${through(origin, 'HTTPS_PROXY')}`)),
    );
  });

  test('is named in a failure, without its password', async () => {
    const { origin, entry } = await httpServer(({ headers }, response) =>
      response.writeHead(502).end(`No way for ${atob(headers['proxy-authorization']!.slice(6)).replace(':', ' ')}`),
    );
    expect(await statusOf(entry, { ALL_PROXY: origin.replace('//', '//ada:open%2Fsesame@') })).toBe(
      failed(`HTTP 502: No way for ada [REDACTED]; ${through(origin, 'ALL_PROXY')}`),
    );
  });

  test("that speaks TLS is trusted like a server, through the system's store too", async () => {
    const certificate = certificateFor('127.0.0.1');
    const proxy = await proxyServer(certificate);
    const servers = {
      plain: (await httpServer()).entry,
      https: (await httpServer(undefined, certificate)).entry,
      wss: (await websocketServer({ certificate })).entry,
    };
    const settings = { env: { ALL_PROXY: proxy.origin, SSL_CERT_FILE: '{ROOT}/ca.pem' } };
    const sandbox = withServers(servers, { 'ca.pem': certificate.cert, 'home/.claude/settings.json': settings });
    expect(await statuses(sandbox)).toEqual({ plain: CONNECTED, ...both(CONNECTED) });
    expect(new Set(proxy.seen.map(({ port }) => port)).size).toBe(3);
  });

  test('can be set in the user settings, and is passed by for hosts in NO_PROXY', async () => {
    const [proxy, { entry }] = await Promise.all([proxyServer(), httpServer()]);
    const sandbox = withServers({ entry }, { 'home/.claude/settings.json': { env: { HTTP_PROXY: proxy.origin } } });
    expect(await statuses(sandbox, { env: { NO_PROXY: '127.0.0.0/8' } })).toEqual({ entry: CONNECTED });
    expect(proxy.seen).toEqual([]);
    expect(await statuses(sandbox)).toEqual({ entry: CONNECTED });
    expect(proxy.seen).not.toEqual([]);
  });
});
