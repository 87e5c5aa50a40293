import { Client, ProtocolError, ProtocolErrorCode, type Transport } from '@modelcontextprotocol/client';
import manifest from '../../../package.json' with { type: 'json' };
import type { ConnectContext } from './context.ts';
import { deadlineIn, Timeout, within, type Deadline } from './deadline.ts';
import { asFailure } from './describe-failure.ts';
import { Failure, type Fail } from './failure.ts';
import { LONGEST_TIMER_MS } from './limits.ts';
import { listTools, type ToolPages } from './tools/list-tools.ts';

export interface HandshakeOptions {
  /** For connecting. Listing the tools has a limit of its own. */
  readonly deadline: Deadline;
  /** How long to wait for an answer to `server/discover`. Default: it is not sent. */
  readonly discoveryMs?: number;
}

export type Handshake = ({ readonly state: 'connected'; readonly error?: undefined } & ToolPages) | FailedHandshake;

/** How far a handshake got, and what stopped it. If the client threw, its error is the failure's `cause`. */
export interface FailedHandshake {
  readonly state: 'failed' | 'tools-failed';
  readonly error: Failure;
}

/** Claude Code's limit for the first page of tools. */
const FIRST_PAGE_MS = 5000;
const MAX_SERVER_REQUESTS = 100;
const MORE_TIME = '--timeout or MCP_TIMEOUT allows more time';

/** Connects, asks for the tools and hangs up. It throws only after an abort, or for a bug of ours. */
export async function handshake(
  open: (fail: Fail) => Transport,
  { deadline, discoveryMs }: HandshakeOptions,
  { signal, timeoutMs, readsTools = false }: ConnectContext,
): Promise<Handshake> {
  const faults = new AbortController();
  const fail: Fail = (error) => faults.abort(error);
  const signals = [signal, faults.signal];
  const transport = open(fail);
  const client = createClient(discoveryMs, fail);
  const connect = (): Promise<void> =>
    client.connect(transport, { timeout: LONGEST_TIMER_MS }).catch((error) => Promise.reject(asFailure(error)));
  let state: FailedHandshake['state'] = 'failed';
  try {
    await within(deadline, signals, connect);
    state = 'tools-failed';
    const toolsDeadline = deadlineIn(readsTools ? timeoutMs : FIRST_PAGE_MS);
    const pages = await within(toolsDeadline, signals, () => listTools(client, transport, readsTools));
    return { state: 'connected', ...pages };
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof Failure)) throw error;
    if (error instanceof Timeout && (state === 'failed' || readsTools)) error.noting(MORE_TIME);
    return { state, error };
  } finally {
    await transport.close();
  }
}

/** Discovery leaves most of a short time limit to the older handshake. */
export function discoveryWait(usualMs: number, timeoutMs: number): number {
  return Math.min(usualMs, Math.ceil(timeoutMs / 3));
}

function createClient(discoveryMs: number | undefined, fail: Fail): Client {
  const client = new Client(
    { name: manifest.name, version: manifest.version },
    {
      versionNegotiation: { mode: discoveryMs ? 'auto' : 'legacy', probe: { timeoutMs: discoveryMs } },
      // Its default is the console, past our masking.
      logger: {},
    },
  );
  // Each request is answered, so a server that asks without end and reads nothing would fill our memory.
  let requests = 0;
  client.removeRequestHandler('ping');
  client.fallbackRequestHandler = async ({ method }) => {
    if (++requests > MAX_SERVER_REQUESTS) fail(new Failure('the server sent a flood of requests'));
    if (method === 'ping') return {};
    throw new ProtocolError(ProtocolErrorCode.MethodNotFound, 'Method not found');
  };
  return client;
}
