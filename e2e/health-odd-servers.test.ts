// Whatever a server sends, the fault is the server's: mcpctl does not crash, and does not call it a bug.
import { createServer } from 'node:net';
import { expect, test } from '@jest/globals';
import { WebSocketServer } from 'ws';
import { statuses, withServers } from './servers/checking.ts';
import { httpServer, speakSse } from './servers/http-server.ts';
import { listen } from './servers/loopback.ts';
import { stdioServer } from './servers/stdio.ts';

const DEEP = `${'['.repeat(50_000)}${']'.repeat(50_000)}`;
const JSON_TYPE = 'content-type: application/json';

async function expectAllToFail(servers: Record<string, object>) {
  const found = await statuses(withServers(servers), { env: { MCP_TIMEOUT: '2000' } });
  expect(found).toEqual(Object.fromEntries(Object.keys(servers).map((name) => [name, expect.stringMatching(/^✘/)])));
}

test('answers that are not proper HTTP', async () => {
  const answers = [
    'hello\r\n\r\n',
    'HTTP/1.1 999 Denied\r\ncontent-length: 0\r\n\r\n',
    'HTTP/1.1 000 Nothing\r\ncontent-length: 0\r\n\r\n',
    'HTTP/1.1 101 Switching\r\nconnection: upgrade\r\nupgrade: other\r\n\r\n',
    'HTTP/1.1 307 Moved\r\nlocation: http://[\r\ncontent-length: 0\r\n\r\n',
    'HTTP/1.1 307 Moved\r\nlocation: /mcp\r\nconnection: close\r\n\r\n',
    'HTTP/1.1 401 No\r\nwww-authenticate: Bearer resource_metadata="%", scope=\r\nconnection: close\r\n\r\n',
    `HTTP/1.1 200 OK\r\n${JSON_TYPE}\r\ncontent-encoding: gzip\r\n\r\nnot gzip`,
    `HTTP/1.1 200 OK\r\n${JSON_TYPE}\r\ncontent-length: 99\r\n\r\n{`,
    `HTTP/1.1 200 OK\r\n${JSON_TYPE}\r\n\r\nnull`,
    'HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n\r\nevent: endpoint\ndata: http://[\n\n',
    'HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n\r\nretry: 1\nid: \u0001\ndata:\n\n',
  ];
  const servers: Record<string, object> = {};
  for (const [index, text] of answers.entries()) {
    const origin = await listen(createServer((socket) => socket.once('data', () => socket.end(text))));
    for (const type of ['http', 'sse', 'ws']) servers[`${type}-${index}`] = { type, url: `${origin}/mcp` };
  }
  await expectAllToFail(servers);
});

test('messages on which the client stumbles', async () => {
  const messages = [
    `{"jsonrpc":"2.0","id":99,"result":{"deep":${DEEP}}}`,
    `{"jsonrpc":"2.0","id":0,"result":{"protocolVersion":"2025-11-25","capabilities":{"experimental":{"a":{"b":${DEEP}}}}}}`,
    '{"jsonrpc":"2.0","id":0,"error":{"code":-32022,"message":"","data":{"supported":7}}}',
    '{"jsonrpc":"2.0","id":0,"result":{"protocolVersion":"1","capabilities":{},"serverInfo":{"name":"","version":""}}}',
    '{"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":{"toString":1}}}',
  ];
  const servers: Record<string, object> = {};
  for (const [index, text] of messages.entries()) {
    const { server, entry } = await httpServer((_, response) =>
      response.writeHead(200, { 'content-type': 'application/json' }).end(text),
    );
    new WebSocketServer({ server }).on('connection', (socket) => socket.on('message', () => socket.send(text)));
    servers[`http-${index}`] = entry;
    servers[`ws-${index}`] = { ...entry, type: 'ws' };
    servers[`sse-${index}`] = { ...(await httpServer(speakSse(405, () => text))).entry, type: 'sse' };
    servers[`stdio-${index}`] = stdioServer(`reply=${text}`);
  }
  await expectAllToFail(servers);
});

test('URLs that Node will not ask for', async () => {
  const { origin } = await httpServer();
  const url = `${origin.replace('//', '//ada:%zz@')}/mcp#part`;
  await expectAllToFail({ http: { type: 'http', url }, sse: { type: 'sse', url }, ws: { type: 'ws', url } });
});
