import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { errorCode, type Environment, type RemoteLaunch } from '@mcpctl/core';
import { Failure } from '../failure.ts';
import { positiveInteger } from '../limits.ts';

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

/** A port that the user has chosen, and the setting that names it. */
interface RequiredPort {
  readonly port: number;
  readonly setting: string;
}

const PATH = '/callback';
const HIGHEST_PORT = 65_535;

/** As in Claude Code, the entry's port comes first, and a variable that names no port is ignored. */
export function requiredPort({ oauth }: Pick<RemoteLaunch, 'oauth'>, env: Environment): RequiredPort | undefined {
  if (oauth?.callbackPort) return { port: oauth.callbackPort, setting: 'oauth.callbackPort' };
  const port = positiveInteger(env.MCP_OAUTH_CALLBACK_PORT);
  return port && port <= HIGHEST_PORT ? { port, setting: 'MCP_OAUTH_CALLBACK_PORT' } : undefined;
}

/** Listens on loopback: on the `required` port, else on the `preferred` one if it is free, else on any. */
export async function listenForCallback(ports: { required?: RequiredPort; preferred?: number }): Promise<Callback> {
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
  await listen(server, ports.required?.port ?? ports.preferred ?? 0).catch((error: unknown) => {
    if (ports.required === undefined) return listen(server, 0);
    throw new Failure(`cannot listen on ${ports.required.setting} ${ports.required.port} (${errorCode(error)})`);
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
