import { once } from 'node:events';
import type { AddressInfo, Server, Socket } from 'node:net';
import { afterEach } from '@jest/globals';

const cleanups: (() => void)[] = [];

afterEach(() => {
  for (const cleanup of cleanups.splice(0)) cleanup();
});

export function whenTestEnds(cleanup: () => void): void {
  cleanups.push(cleanup);
}

/** Listens on a free port of 127.0.0.1 until the test ends, and gives the origin. */
export async function listen(server: Server, scheme = 'http'): Promise<string> {
  server.on('connection', (socket: Socket) => {
    socket.on('error', () => {});
    whenTestEnds(() => socket.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  whenTestEnds(() => server.close());
  return `${scheme}://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
