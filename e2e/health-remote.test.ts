import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { answer, toolsOfSize } from './servers/answer.mjs';
import {
  CONNECTED,
  failed,
  NEEDS_AUTH,
  statuses,
  statusOf,
  toolsFailed,
  tooSlow,
  until,
  withServers,
} from './servers/checking.ts';
import { everythingOver } from './servers/everything.ts';
import {
  except,
  flood,
  httpServer,
  sendJson,
  speakMcp,
  speakSse,
  withPages,
  type Handler,
} from './servers/http-server.ts';
import { websocketServer } from './servers/websocket-server.ts';

const MIB = 1024 * 1024;
const TOO_LARGE = 'the server sent a message of more than 16 MiB';

const entryFor = async (handler: Handler) => (await httpServer(handler)).entry;

function encoded(encoding: string, compress: (body: string) => Buffer, tools?: object[]): Handler {
  return except('tools/list', ({ message }, response) => {
    response.writeHead(200, { 'content-type': 'application/json', 'content-encoding': encoding });
    response.end(compress(JSON.stringify(answer(message, tools))));
  });
}

describe('connecting', () => {
  test('reaches the reference server over HTTP and SSE', async () => {
    const [http, sse] = await Promise.all([everythingOver('http'), everythingOver('sse')]);
    expect(await statuses(withServers({ http, sse }))).toEqual({ http: CONNECTED, sse: CONNECTED });
  });

  test('reaches a WebSocket server, with the headers and without discovery', async () => {
    const { entry, seen } = await websocketServer();
    expect(await statusOf({ ...entry, headers: { 'X-Team': 'blue' } })).toBe(CONNECTED);
    expect(seen.headers).toMatchObject({ 'sec-websocket-protocol': 'mcp', 'x-team': 'blue' });
    expect(seen.methods).toEqual(['initialize', 'notifications/initialized', 'tools/list']);
  });

  test('opens no notification stream, and ends its session', async () => {
    const { entry, seen } = await httpServer((request, response) => {
      // A goodbye that is never answered must not hold up the result.
      if (request.method !== 'DELETE') speakMcp(request, response.setHeader('mcp-session-id', 'abc'));
    });
    expect(await statusOf(entry)).toBe(CONNECTED);
    await until(() => seen.length >= 5);
    expect(seen.map(({ method, message }) => message.method ?? method)).toEqual([
      'server/discover',
      'initialize',
      'notifications/initialized',
      'tools/list',
      'DELETE',
    ]);
  });

  test('gives up on a list of tools that never comes', async () => {
    const entry = await entryFor(except('tools/list', () => {}));
    expect(await statusOf(entry)).toBe(toolsFailed('no answer within 5000 ms'));
  });

  test('goes on to initialize when discovery is met with an error, a dropped connection or silence', async () => {
    const servers = {
      error: await entryFor(except('server/discover', (_, response) => sendJson(response, 500, {}))),
      dropped: await entryFor(except('server/discover', (_, response) => response.destroy())),
      silent: await entryFor(except('server/discover', () => {})),
    };
    const found = await statuses(withServers(servers), { env: { MCP_TIMEOUT: '6000' } });
    expect(found).toEqual({ error: CONNECTED, dropped: CONNECTED, silent: CONNECTED });
  });

  test('goes on to initialize when only discovery is denied', async () => {
    const deny =
      (status: number): Handler =>
      (_, response) =>
        response.writeHead(status).end();
    const servers = {
      unauthorized: await entryFor(except('server/discover', deny(401))),
      forbidden: await entryFor(except('server/discover', deny(403))),
      always: await entryFor(deny(403)),
      modern: await entryFor((request, response) =>
        deny(request.message.method === 'server/discover' ? 403 : 400)(request, response),
      ),
    };
    expect(await statuses(withServers(servers))).toEqual({
      unauthorized: CONNECTED,
      forbidden: CONNECTED,
      always: NEEDS_AUTH,
      modern: NEEDS_AUTH,
    });
  });

  test('falls back to SSE on 400, 404 and 405, and keeps the first answer if there is no stream', async () => {
    const servers = {
      400: await entryFor(speakSse(400)),
      404: await entryFor(speakSse(404)),
      405: await entryFor(speakSse(405)),
      406: await entryFor(speakSse(406)),
      gone: await entryFor((_, response) => response.writeHead(404).end('No such tenant')),
    };
    expect(await statuses(withServers(servers))).toEqual({
      400: CONNECTED,
      404: CONNECTED,
      405: CONNECTED,
      406: failed('HTTP 406'),
      gone: failed('HTTP 404: No such tenant'),
    });
  });

  test('takes large headers, up to a limit', async () => {
    const withHeader = (bytes: number) =>
      entryFor((request, response) => speakMcp(request, response.setHeader('x-policy', 'a'.repeat(bytes))));
    const servers = { large: await withHeader(200_000), huge: await withHeader(300_000) };
    expect(await statuses(withServers(servers))).toEqual({
      large: CONNECTED,
      huge: failed("the answer's headers are too large"),
    });
  });

  test('passes over an odd tool, unless the page has no other', async () => {
    const listing = (...tools: unknown[]) => entryFor(withPages(() => ({ tools })));
    const odd = { name: 'odd', inputSchema: {} };
    const servers = {
      beside: await listing(odd, null, { name: 'fine', description: null, inputSchema: { type: 'object' } }),
      alone: await listing(odd),
      none: await listing(),
    };
    expect(await statuses(withServers(servers))).toEqual({
      beside: CONNECTED,
      alone: toolsFailed('no tool on the page is valid: the first has no valid inputSchema.type'),
      none: CONNECTED,
    });
  });

  test('reads compressed answers', async () => {
    const servers = {
      gzip: await entryFor(encoded('gzip', gzipSync)),
      deflate: await entryFor(encoded('deflate', deflateSync)),
      br: await entryFor(encoded('br', brotliCompressSync)),
    };
    expect(await statuses(withServers(servers))).toEqual({ gzip: CONNECTED, deflate: CONNECTED, br: CONNECTED });
  });

  test('checks 64 servers at once', async () => {
    const { entry, seen } = await httpServer(async (request, response) => {
      await until(() => new Set(seen.map(({ path }) => path)).size === 64);
      speakMcp(request, response);
    });
    const servers = Array.from({ length: 64 }, (_, index) => [`s${index}`, { ...entry, url: `${entry.url}/${index}` }]);
    const sandbox = withServers(Object.fromEntries(servers));
    expect(Object.values(await statuses(sandbox))).toEqual(Array(64).fill(CONNECTED));
  });
});

describe('redirects', () => {
  test('are followed within the origin', async () => {
    const entry = await entryFor((request, response) =>
      request.path === '/mcp' ? response.writeHead(307, { location: '/moved' }).end() : speakMcp(request, response),
    );
    expect(await statusOf(entry)).toBe(CONNECTED);
  });

  test('take nothing to another origin, but name it', async () => {
    const other = await httpServer();
    const { url } = await entryFor((_, response) =>
      response.writeHead(307, { location: `${other.entry.url}?ticket=1` }).end(),
    );
    const headers = { 'X-Api-Key': 'hunter2hunter2' };
    const servers = Object.fromEntries(['http', 'sse', 'ws'].map((type) => [type, { type, url, headers }]));
    const cause = `HTTP 307: redirected to ${other.entry.url}`;
    const redirected = failed(
      `${cause}; redirects are followed only within the origin, and only if they keep the method`,
    );
    expect(await statuses(withServers(servers))).toEqual({
      http: redirected,
      sse: redirected,
      ws: failed(`${cause}; a WebSocket follows no redirect`),
    });
    expect(other.seen).toEqual([]);
  });
});

describe('a failure says why', () => {
  test('for a bad URL or header, before anything is sent', async () => {
    const { entry, seen } = await httpServer();
    const sandbox = withServers({
      scheme: { ...entry, url: 'file:///mcp' },
      value: { ...entry, headers: { 'X-Team': 'one\r\nX-Admin: yes' } },
      name: { ...entry, headers: { 'X Team': 'blue' } },
    });
    expect(await statuses(sandbox)).toEqual({
      scheme: failed('the URL must start with http:// or https://'),
      value: failed('a header has a value that HTTP does not allow: X-Team'),
      name: failed('a header has a name that HTTP does not allow'),
    });
    expect(seen).toEqual([]);
  });

  test.each(['http', 'sse', 'ws'])('for a refused %s connection, without its address', async (type) => {
    const { server, origin } = await httpServer();
    server.close();
    expect(await statusOf({ type, url: '${ORIGIN}/mcp' }, { ORIGIN: origin })).toBe(failed('connection refused'));
  });

  test('for the wrong transport', async () => {
    const { url } = await entryFor(speakMcp);
    const silent = await entryFor((_, response) =>
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write(': open\n\n'),
    );
    const servers = {
      sse: { type: 'sse', url },
      ws: { type: 'ws', url },
      silent: { ...silent, type: 'sse' },
      http: await entryFor((_, response) => response.writeHead(426).end()),
    };
    const tryHttp = 'the server may need the http transport instead of';
    expect(await statuses(withServers(servers), { env: { MCP_TIMEOUT: '2000' } })).toEqual({
      sse: failed(`HTTP 405; ${tryHttp} sse`),
      ws: failed(`HTTP 405; ${tryHttp} ws`),
      silent: failed(`${tooSlow(2000)}; its event stream named no endpoint; ${tryHttp} sse`),
      http: failed('HTTP 426; the server may need the ws transport instead of http'),
    });
  });

  test('for what is not MCP', async () => {
    const serving = (type: string, body: string) =>
      entryFor((_, response) => response.writeHead(200, { 'content-type': type }).end(body));
    const servers = {
      page: await serving('text/html', '<p>Hello'),
      broken: await serving('application/json', '{"token": "hunter2'),
      other: await serving('application/json', '{"hello": 1}'),
      stream: { ...(await serving('text/html', '<p>Hello')), type: 'sse' },
    };
    expect(await statuses(withServers(servers))).toEqual({
      page: failed('the answer is neither JSON nor an event stream'),
      broken: failed('the answer is not valid MCP'),
      other: failed('the answer is not valid MCP'),
      stream: failed('the server did not open an event stream'),
    });
  });

  test("in the server's words, less what it was sent", async () => {
    const entry = await entryFor(({ headers, path }, response) =>
      sendJson(response, 500, { error: `${String(headers['x-api-key'])} is no good at ${path}\u001b[2J` }),
    );
    const secretive = { ...entry, url: `${entry.url}/\${TENANT}`, headers: { 'X-Api-Key': 'hunter2hunter2' } };
    expect(await statusOf(secretive, { TENANT: 'acme corp' })).toBe(
      failed('HTTP 500: [REDACTED] is no good at /mcp/${TENANT}'),
    );
  });
});

describe('floods', () => {
  test('end at 16 MiB on every transport', async () => {
    const events = await entryFor((_, response) => flood(response, 'text/event-stream', 'data: x'));
    const servers = {
      json: await entryFor((_, response) => flood(response, 'application/json', ' ')),
      events,
      sse: { ...events, type: 'sse' },
      bomb: await entryFor(encoded('gzip', gzipSync, toolsOfSize(16 * MIB))),
      ws: (await websocketServer({ tools: toolsOfSize(16 * MIB) })).entry,
    };
    expect(await statuses(withServers(servers))).toEqual({
      json: failed(TOO_LARGE),
      events: failed(TOO_LARGE),
      sse: failed(TOO_LARGE),
      bomb: toolsFailed(TOO_LARGE),
      ws: toolsFailed(TOO_LARGE),
    });
  });

  test('of requests end the check', async () => {
    const ping = 'data: {"jsonrpc":"2.0","id":1,"method":"ping"}\n\n';
    const entry = await entryFor(except('initialize', (_, response) => flood(response, 'text/event-stream', ping)));
    expect(await statusOf(entry)).toBe(failed('the server sent a flood of requests'));
  });
});
