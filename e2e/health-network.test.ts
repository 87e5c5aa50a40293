import { describe, expect, test } from '@jest/globals';
import { certificateFor } from './servers/certificate.ts';
import { CONNECTED, failed, statuses, statusOf, withServers } from './servers/checking.ts';
import { httpServer } from './servers/http-server.ts';
import { proxyServer } from './servers/proxy-server.ts';
import { websocketServer } from './servers/websocket-server.ts';

const UNTRUSTED = failed("the server's certificate is not trusted; NODE_EXTRA_CA_CERTS can name its authority");

/** Servers for https and wss, and the setting that makes their certificate trusted. */
async function secureServers(address = '127.0.0.1') {
  const certificate = certificateFor(address);
  const https = (await httpServer(undefined, certificate)).entry;
  const wss = (await websocketServer({ certificate })).entry;
  const sandbox = withServers({ https, wss }, { 'ca.pem': certificate.cert });
  return { sandbox, trust: { NODE_EXTRA_CA_CERTS: sandbox.path('ca.pem') } };
}

describe('TLS', () => {
  test('wants a trusted certificate', async () => {
    const { sandbox, trust } = await secureServers();
    expect(await statuses(sandbox)).toEqual({ https: UNTRUSTED, wss: UNTRUSTED });
    expect(await statuses(sandbox, { env: trust })).toEqual({ https: CONNECTED, wss: CONNECTED });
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
    expect(await statuses(sandbox, { env })).toEqual({ https: UNTRUSTED, wss: UNTRUSTED });
  });

  test('that refuses a tunnel is not mistaken for the server', async () => {
    const { server, origin } = await httpServer();
    server.on('connect', (_, socket) => socket.end('HTTP/1.1 403 Forbidden\r\n\r\n'));
    expect(await statusOf({ type: 'http', url: origin.replace('http', 'https') }, { HTTPS_PROXY: origin })).toBe(
      failed('the proxy refused the connection (HTTP 403)'),
    );
  });

  test('can be set in the user settings, and is passed by for hosts in NO_PROXY', async () => {
    const [proxy, { entry }] = await Promise.all([proxyServer(), httpServer()]);
    const sandbox = withServers({ entry }, { 'home/.claude/settings.json': { env: { HTTP_PROXY: proxy.origin } } });
    expect(await statuses(sandbox, { env: { NO_PROXY: '127.0.0.1' } })).toEqual({ entry: CONNECTED });
    expect(proxy.seen).toEqual([]);
    expect(await statuses(sandbox)).toEqual({ entry: CONNECTED });
    expect(proxy.seen).not.toEqual([]);
  });
});
