import type { ClientRequest, IncomingMessage } from 'node:http';
import type { Environment } from '@mcpctl/core';
import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import type { WebSocket } from 'ws';
import { asFailure } from '../describe-failure.ts';
import type { Fail, Failure } from '../failure.ts';
import { MAX_MESSAGE_BYTES } from '../limits.ts';
import { receive } from '../messages.ts';
import { overRoute, watchTunnel, type RouteOptions } from '../network/route.ts';
import type { Endpoint } from './endpoint.ts';
import { HttpRefusal, isRedirect, refusedRedirect } from './http-refusal.ts';

export function openWebSocket(endpoint: Endpoint, env: Environment, fail: Fail): Transport {
  return new WebSocketTransport(endpoint, env, fail);
}

/** The MCP client has no transport for WebSockets. */
class WebSocketTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: Transport['onclose'];

  readonly #endpoint: Endpoint;
  readonly #env: Environment;
  readonly #fail: Fail;
  #socket?: WebSocket;
  #isClosed = false;

  constructor(endpoint: Endpoint, env: Environment, fail: Fail) {
    this.#endpoint = endpoint;
    this.#env = env;
    this.#fail = fail;
  }

  async start(): Promise<void> {
    try {
      await overRoute(this.#endpoint.url, this.#env, (options) => this.#open(options));
    } catch (error) {
      this.#fail(error);
      throw error;
    }
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#socket?.send(JSON.stringify(message));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    // Says goodbye, but does not wait for the reply.
    this.#socket?.close(1000);
    this.#socket?.terminate();
  }

  async #open(route: RouteOptions): Promise<void> {
    const { url, headers } = this.#endpoint;
    const ws = await import('./websocket.ts');
    if (this.#isClosed) return;
    await new Promise((resolve, reject) => {
      const finishRequest = (request: ClientRequest): void => watchTunnel(request.end(), reject);
      const options = {
        ...route,
        headers,
        finishRequest,
        maxPayload: MAX_MESSAGE_BYTES,
        allowSynchronousEvents: false,
      };
      const socket = new ws.WebSocket(url, 'mcp', options);
      this.#socket = socket;
      socket.on('error', reject).on('unexpected-response', (_, response) => reject(refusalOf(response, url)));
      socket.on('open', () => resolve(this.#listen(socket)));
    }).catch((error) => Promise.reject(asFailure(error)));
  }

  #listen(socket: WebSocket): void {
    socket.on('error', (error) => this.#fail(asFailure(error)));
    socket.on('close', () => this.onclose?.());
    socket.on('message', (data: Buffer) => receive(data.toString(), this, this.#fail));
  }
}

function refusalOf({ statusCode = 0, headers: { location } }: IncomingMessage, url: URL): Failure {
  return isRedirect(statusCode) && location
    ? refusedRedirect(statusCode, location, url, 'a WebSocket follows no redirect')
    : new HttpRefusal(statusCode);
}
