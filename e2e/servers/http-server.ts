import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { text } from 'node:stream/consumers';
import { answer } from './answer.mjs';
import type { Certificate } from './certificate.ts';
import { listen } from './loopback.ts';

export interface Seen {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  /** The body, if it is JSON. */
  message: { id?: unknown; method?: string; params?: { cursor?: string } };
}

export type Handler = (request: Seen, response: ServerResponse) => unknown;

/** Without a handler, a working Streamable HTTP server. */
export async function httpServer(handler: Handler = speakMcp, certificate?: Certificate) {
  const seen: Seen[] = [];
  async function serve(incoming: IncomingMessage, response: ServerResponse) {
    const body = await text(incoming);
    const message = body.startsWith('{') ? JSON.parse(body) : {};
    const request = { method: incoming.method!, path: incoming.url!, headers: incoming.headers, message };
    seen.push(request);
    await handler(request, response);
  }
  const server = certificate
    ? createTlsServer({ ...certificate, requestCert: Boolean(certificate.ca) })
    : createServer();
  server.on('request', (incoming, response) => void serve(incoming, response).catch(() => response.destroy()));
  const origin = await listen(server, certificate ? 'https' : 'http');
  return { server, origin, seen, entry: { type: 'http', url: `${origin}/mcp` } };
}

export function speakMcp({ method, message }: Seen, response: ServerResponse): void {
  const reply = answer(message);
  if (reply) sendJson(response, 200, reply);
  else response.writeHead(method === 'POST' ? 202 : 405).end();
}

/** A working server, except for one method. */
export function except(method: string, handler: Handler): Handler {
  return (request, response) => (request.message.method === method ? handler : speakMcp)(request, response);
}

/** A working server whose answer to `tools/list` is `page(cursor)`. */
export function withPages(page: (cursor?: string) => object): Handler {
  return except('tools/list', ({ message: { id, params } }, response) =>
    sendJson(response, 200, { jsonrpc: '2.0', id, result: page(params?.cursor) }),
  );
}

/** A server of the older SSE transport, which answers a POST to its own URL with this status. */
export function speakSse(postStatus: number, reply = (message: object) => JSON.stringify(answer(message))): Handler {
  let stream: ServerResponse;
  return ({ method, path, message }, response) => {
    if (method === 'GET') {
      stream = response.writeHead(200, { 'content-type': 'text/event-stream' });
      return stream.write('event: endpoint\ndata: /messages\n\n');
    }
    if (path !== '/messages') return response.writeHead(postStatus).end();
    if (message.id !== undefined) stream.write(`data: ${reply(message)}\n\n`);
    return response.writeHead(202).end();
  };
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

/** Writes for as long as the client reads. */
export function flood(response: ServerResponse, contentType: string, piece: string): void {
  const block = piece.repeat(65536 / piece.length);
  const write = () => response.write(block, (error) => error || setImmediate(write));
  response.writeHead(200, { 'content-type': contentType });
  write();
}
