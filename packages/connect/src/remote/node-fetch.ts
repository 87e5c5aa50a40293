// Node's own `fetch` takes longer to load than a whole health check, and ignores the proxy variables.
import { request as plainRequest, type IncomingMessage } from 'node:http';
import { pipeline, type Readable } from 'node:stream';
import type { Environment } from '@mcpctl/core';
import type { FetchLike } from '@modelcontextprotocol/client';
import manifest from '../../../../package.json' with { type: 'json' };
import { Failure, tooLarge, type Fail } from '../failure.ts';
import { MAX_MESSAGE_BYTES } from '../limits.ts';
import { proxyAgentFor } from './proxy.ts';

const DEFAULT_HEADERS = { 'user-agent': `${manifest.name}/${manifest.version}`, 'accept-encoding': 'gzip, br' };
const BODILESS_STATUSES = new Set([204, 205, 304]);

/**
 * A `fetch` for text bodies. It follows no redirect: the MCP client does that, and only within an origin.
 * `onOverflow` hears of a response that passes the size limit, since readers of event streams hide such errors.
 */
export function createFetch(env: Environment, onOverflow?: Fail): FetchLike {
  return async (url, init = {}) => {
    try {
      const incoming = await send(new URL(url), init, env);
      const { statusCode: status = 0, headersDistinct } = incoming;
      const headers = Object.entries(headersDistinct).map(([name, values = []]) => [name, values.join(', ')]);
      if (!BODILESS_STATUSES.has(status)) {
        return new Response(limited(await decompressed(incoming), onOverflow), { status, headers });
      }
      incoming.resume();
      return new Response(null, { status, headers });
    } catch (cause) {
      // By this type the client tells a network failure from a missing document.
      throw new TypeError('fetch failed', { cause });
    }
  };
}

async function send(url: URL, init: RequestInit, env: Environment): Promise<IncomingMessage> {
  const request = url.protocol === 'https:' ? (await import('node:https')).request : plainRequest;
  const agent = await proxyAgentFor(url, env);
  const headers = { ...DEFAULT_HEADERS, ...Object.fromEntries(new Headers(init.headers)) };
  const body = init.body as string | URLSearchParams | undefined;
  init.signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const outgoing = request(url, { method: init.method, headers, agent }, resolve).on('error', reject);
    // The agent would pass a proxy's refusal off as the server's, and a 403 would then read as a call to sign in.
    outgoing.on('proxyConnect', ({ statusCode = 200 }: { statusCode?: number }) => {
      if (statusCode !== 200) reject(new Failure(`the proxy refused the connection (HTTP ${statusCode})`));
    });
    // Node's `signal` option would stay with the socket, and end it while another request is using it.
    const abort = (): void => void outgoing.destroy();
    init.signal?.addEventListener('abort', abort);
    outgoing.on('close', () => init.signal?.removeEventListener('abort', abort)).end(body?.toString());
  });
}

async function decompressed(incoming: IncomingMessage): Promise<Readable> {
  const encoding = incoming.headers['content-encoding']?.toLowerCase() ?? '';
  if (!['gzip', 'deflate', 'br'].includes(encoding)) return incoming;
  const zlib = await import('node:zlib');
  // An error of either stream reaches whoever reads the last.
  return pipeline(incoming, encoding === 'br' ? zlib.createBrotliDecompress() : zlib.createUnzip(), () => {});
}

async function* limited(body: AsyncIterable<Buffer>, onOverflow?: Fail): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAX_MESSAGE_BYTES) {
      onOverflow?.(tooLarge());
      throw tooLarge();
    }
    yield chunk;
  }
}
