import type { Environment } from '@mcpctl/core';
import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import type { WebSocket } from 'ws';
import type { Fail } from '../failure.ts';
import { MAX_MESSAGE_BYTES } from '../limits.ts';
import { parseMessage } from '../parse-message.ts';
import type { Endpoint } from './endpoint.ts';
import { HttpRefusal } from './http-refusal.ts';
import { proxyAgentFor } from './proxy.ts';

/** The MCP client has no transport for WebSockets. */
export class WebSocketTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: Transport['onclose'];

  readonly #endpoint: Endpoint;
  readonly #env: Environment;
  readonly #fail: Fail;
  #socket?: WebSocket;

  constructor(endpoint: Endpoint, env: Environment, fail: Fail) {
    this.#endpoint = endpoint;
    this.#env = env;
    this.#fail = fail;
  }

  async start(): Promise<void> {
    const { url, headers } = this.#endpoint;
    const [ws, agent] = await Promise.all([import('./websocket.ts'), proxyAgentFor(url, this.#env)]);
    const options = { headers, agent, maxPayload: MAX_MESSAGE_BYTES, allowSynchronousEvents: false };
    const socket = new ws.WebSocket(url, 'mcp', options);
    this.#socket = socket;
    socket.on('error', this.#fail);
    socket.on('unexpected-response', (_, { statusCode = 0 }) => this.#fail(new HttpRefusal(statusCode)));
    socket.on('close', () => this.onclose?.());
    socket.on('message', (data: Buffer) => {
      const message = parseMessage(data.toString());
      if (message) this.onmessage?.(message);
    });
    await new Promise((resolve) => socket.once('open', resolve));
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#socket?.send(JSON.stringify(message));
  }

  async close(): Promise<void> {
    // Says goodbye, but does not wait for the reply.
    this.#socket?.close(1000);
    this.#socket?.terminate();
  }
}
