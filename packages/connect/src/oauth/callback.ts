import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { errorCode } from '@mcpctl/core';
import { Failure } from '../failure.ts';

/** Where the browser comes back to after the user has answered. */
export interface Callback {
  readonly redirectUri: string;
  readonly state: string;
  /** The query of the first redirect that carries our `state`. */
  readonly answer: Promise<URLSearchParams>;
  /** Takes a redirect that came another way, and says whether it belongs to this sign-in. */
  readonly accept: (url: string) => boolean;
  close(): void;
}

const PATH = '/callback';

/** Listens on loopback: on the `required` port, else on the `preferred` one if it is free, else on any. */
export async function listenForCallback(ports: { required?: number; preferred?: number }): Promise<Callback> {
  const state = randomBytes(32).toString('base64url');
  let deliver: (query: URLSearchParams) => void;
  const answer = new Promise<URLSearchParams>((resolve) => (deliver = resolve));
  function accept(url: string): boolean {
    const query = URL.canParse(url) ? new URL(url).searchParams : undefined;
    if (query?.get('state') !== state) return false;
    deliver(query);
    return true;
  }

  // Any page can send the browser here, so a stray request neither ends the wait nor is quoted back.
  const server = createServer(({ url = '' }, response) => {
    const isOurs = url.startsWith(`${PATH}?`) && accept(`http://localhost${url}`);
    response.writeHead(isOurs ? 200 : 400, { 'content-type': 'text/plain; charset=utf-8', connection: 'close' });
    response.end(isOurs ? 'You can close this tab and return to the terminal.\n' : 'mcpctl did not ask for this.\n');
  });
  await listen(server, ports.required ?? ports.preferred ?? 0).catch((error: unknown) => {
    if (ports.required === undefined) return listen(server, 0);
    throw new Failure(`cannot listen on oauth.callbackPort ${ports.required} (${errorCode(error)})`);
  });
  const { port } = server.address() as AddressInfo;
  return {
    redirectUri: `http://localhost:${port}${PATH}`,
    state,
    answer,
    accept,
    close: () => server.close().closeAllConnections(),
  };
}

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
}
