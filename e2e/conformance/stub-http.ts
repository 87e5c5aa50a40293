// A remote MCP server for the cases, at {HTTP}/NAME/MODE. It logs NAME when it is contacted.
// Modes: ok (Streamable HTTP), sse (HTTP+SSE), hang, distant (100 ms a request), a status code such as 500, header:NAME (ok; logs that header),
// oauth (401, and publishes OAuth metadata).
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { text } from 'node:stream/consumers';

export async function startHttpStub(log: (name: string) => void): Promise<{ url: string; close: () => void }> {
  const streams = new Map<string, ServerResponse>();
  const handle = async (request: IncomingMessage, response: ServerResponse): Promise<unknown> => {
    const { url = '' } = request;
    const [, name = '', mode = 'ok'] = url.replace(/\?.*/, '').split('/');
    const body = await text(request).catch(() => '');
    const send = (status: number, json?: string) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(json);
    if (/^\/\.well-known\/oauth-.*\/oauth$/.test(url)) return send(200, oauthMetadata(url, request.headers.host));
    if (name === '.well-known' || name === 'register' || url.includes('/.well-known')) return send(404, '{}');
    log(mode.startsWith('header:') ? `${name} ${String(request.headers[mode.slice(7).toLowerCase()])}` : name);
    if (mode === 'hang') return undefined;
    if (mode === 'distant') await sleep(100);
    if (mode === 'oauth') return response.writeHead(401, { 'www-authenticate': 'Bearer' }).end();
    if (/^\d+$/.test(mode)) return send(Number(mode), '{"error":"stub"}');
    if (request.method === 'GET' && mode === 'sse') {
      streams.set(name, response.writeHead(200, { 'content-type': 'text/event-stream' }));
      return response.write(`event: endpoint\ndata: /${name}/sse-messages\n\n`);
    }
    if (request.method !== 'POST' || mode === 'sse') return send(405);
    const answer = reply(name, JSON.parse(body));
    if (mode !== 'sse-messages') return send(answer ? 200 : 202, answer);
    if (answer) streams.get(name)?.write(`event: message\ndata: ${answer}\n\n`);
    return send(202);
  };
  const server = createServer((request, response) => void handle(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}

// The server is its own authorization server, so one document answers both discovery requests.
function oauthMetadata(url: string, host = ''): string {
  const self = `http://${host}/${url.split('/').at(-2)}/oauth`;
  const endpoints = {
    authorization_endpoint: `${self}/authorize`,
    token_endpoint: `${self}/token`,
    registration_endpoint: `${self}/register`,
  };
  const supported = { response_types_supported: ['code'], code_challenge_methods_supported: ['S256'] };
  return JSON.stringify({ resource: self, authorization_servers: [self], issuer: self, ...endpoints, ...supported });
}

function reply(
  name: string,
  { id, method, params }: { id?: number; method: string; params?: { protocolVersion?: string } },
): string | undefined {
  if (id === undefined) return undefined;
  const result = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name, version: '1.0.0' },
    },
    'tools/list': { tools: [{ name: 'echo', inputSchema: { type: 'object' } }] },
  }[method];
  return JSON.stringify({
    jsonrpc: '2.0',
    id,
    ...(result ? { result } : { error: { code: -32601, message: 'Method not found' } }),
  });
}
