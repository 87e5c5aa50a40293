// Node's `fetch` can be given no proxy, certificate or header limit without a second copy of undici, which is slow to
// load. Bun's takes other options and reads the proxy variables by itself. `node:http` behaves the same on both.
import { once } from 'node:events';
import { request as plainRequest, type IncomingMessage } from 'node:http';
import { pipeline, type Readable } from 'node:stream';
import type { Environment } from '@mcpctl/core';
import type { FetchLike } from '@modelcontextprotocol/client';
import manifest from '../../../../package.json' with { type: 'json' };
import { asFailure } from '../describe-failure.ts';
import { Failure, tooLarge, type Fail } from '../failure.ts';
import { MAX_MESSAGE_BYTES } from '../limits.ts';
import { overRoute, watchTunnel, type RouteOptions } from '../network/route.ts';

const DEFAULT_HEADERS = { 'user-agent': `${manifest.name}/${manifest.version}`, 'accept-encoding': 'gzip, br' };
const BODILESS_STATUSES = new Set([204, 205, 304]);
/** `Response` takes no higher status, though some gateways send one. */
const HIGHEST_STATUS = 599;

/**
 * A `fetch` for text bodies. It follows no redirect: the MCP client does that, and only within an origin.
 * `fail` hears of what the client would hide: a response that passes the size limit, and a bug of ours.
 */
export function createFetch(env: Environment, fail?: Fail): FetchLike {
  return async (target, init = {}) => {
    try {
      if (!URL.canParse(String(target))) throw new Failure('the URL is not valid');
      const url = new URL(target);
      return await overRoute(url, env, async (options) => responseFrom(await send(url, init, options), fail));
    } catch (error) {
      // By this type the client tells a network failure from a missing document.
      if (error instanceof Failure) throw new TypeError('fetch failed', { cause: error });
      fail?.(error);
      throw error;
    }
  };
}

async function send(url: URL, init: RequestInit, options: RouteOptions): Promise<IncomingMessage> {
  const request = url.protocol === 'https:' ? (await import('node:https')).request : plainRequest;
  const body = init.body as string | URLSearchParams | undefined;
  // Node throws at once for some URLs and headers, and a server chooses both: its session's id is a header.
  return new Promise<IncomingMessage>((resolve, reject) => {
    init.signal?.throwIfAborted();
    const headers = {
      ...DEFAULT_HEADERS,
      ...Object.fromEntries(init.headers instanceof Headers ? init.headers : new Headers(init.headers)),
    };
    const outgoing = request(url, { ...options, method: init.method, headers }, resolve).on('error', reject);
    watchTunnel(outgoing, reject);
    // Node's `signal` option would stay with the socket, and end it while another request is using it.
    const abort = (): void => void outgoing.destroy();
    init.signal?.addEventListener('abort', abort);
    outgoing.on('close', () => init.signal?.removeEventListener('abort', abort)).end(body?.toString());
  }).catch((error) => Promise.reject(asFailure(error)));
}

async function responseFrom(incoming: IncomingMessage, fail?: Fail): Promise<Response> {
  const { statusCode: status = 0 } = incoming;
  const body = BODILESS_STATUSES.has(status) ? null : await bodyOf(incoming, fail);
  if (!body) incoming.resume();
  try {
    // Only `set-cookie` is a list, and nothing reads it.
    return new Response(body, { status, headers: incoming.headers as Record<string, string> });
  } catch {
    incoming.destroy();
    throw new Failure(status < 200 || status > HIGHEST_STATUS ? `HTTP ${status}` : 'the answer is not valid HTTP');
  }
}

/** One that has arrived whole, and so is small, is given as bytes, which `Response` reads much faster than a stream. */
async function bodyOf(incoming: IncomingMessage, fail?: Fail): Promise<Buffer | AsyncGenerator<Buffer>> {
  const stream = await decompressed(incoming);
  if (stream !== incoming || !incoming.complete) return limited(stream, fail);
  const chunks: Buffer[] = [];
  incoming.on('data', (chunk: Buffer) => chunks.push(chunk));
  await once(incoming, 'end');
  return Buffer.concat(chunks);
}

async function decompressed(incoming: IncomingMessage): Promise<Readable> {
  const encoding = incoming.headers['content-encoding']?.toLowerCase() ?? '';
  if (!['gzip', 'deflate', 'br'].includes(encoding)) return incoming;
  const zlib = await import('node:zlib');
  // An error of either stream reaches whoever reads the last.
  return pipeline(incoming, encoding === 'br' ? zlib.createBrotliDecompress() : zlib.createUnzip(), () => {});
}

async function* limited(body: AsyncIterable<Buffer>, fail?: Fail): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAX_MESSAGE_BYTES) {
      fail?.(tooLarge());
      throw tooLarge();
    }
    yield chunk;
  }
}
