import { WebSocketServer } from 'ws';
import { answer } from './answer.mjs';
import type { Certificate } from './certificate.ts';
import { httpServer } from './http-server.ts';

export async function websocketServer({ tools, certificate }: { tools?: object[]; certificate?: Certificate } = {}) {
  const { server, origin } = await httpServer(undefined, certificate);
  const seen = { headers: {}, methods: [] as string[] };
  new WebSocketServer({ server }).on('connection', (socket, { headers }) => {
    seen.headers = headers;
    socket.on('error', () => {});
    socket.on('message', (data: Buffer) => {
      const message = JSON.parse(data.toString());
      const reply = answer(message, tools);
      seen.methods.push(message.method);
      if (reply) socket.send(JSON.stringify(reply));
    });
  });
  return { seen, entry: { type: 'ws', url: `${origin.replace('http', 'ws')}/mcp` } };
}
