import { createServer, request } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import type { Certificate } from './certificate.ts';
import { listen } from './loopback.ts';

/** A forward proxy that reaches only 127.0.0.1, whatever host it is asked for. */
export async function proxyServer(certificate?: Certificate) {
  const seen: { method?: string; port: string; authorization?: string }[] = [];
  const host = '127.0.0.1';
  const server = certificate ? createTlsServer(certificate) : createServer();
  server.on('request', (incoming, response) => {
    const { method, headers } = incoming;
    const { port, pathname: path } = new URL(incoming.url!);
    seen.push({ method, port, authorization: headers['proxy-authorization'] });
    const outgoing = request({ host, port, path, method, headers }, (reply) => {
      reply.pipe(response.writeHead(reply.statusCode!, reply.headers));
    });
    pipeline(incoming, outgoing, () => {});
  });
  server.on('connect', ({ method, url, headers }, client) => {
    const { port } = new URL(`http://${url}`);
    seen.push({ method, port, authorization: headers['proxy-authorization'] });
    const upstream = connect(Number(port), host, () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    pipeline(client, upstream, client, () => {});
  });
  return { seen, origin: await listen(server, certificate ? 'https' : 'http') };
}
