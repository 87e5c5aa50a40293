import { Client, ProtocolError, ProtocolErrorCode, type Transport } from '@modelcontextprotocol/client';
import manifest from '../../../package.json' with { type: 'json' };
import { deadlineIn, within, type Deadline } from './deadline.ts';
import { Failure, type Fail } from './failure.ts';
import { LONGEST_TIMER_MS } from './limits.ts';

export interface HandshakeOptions {
  /** For connecting. Listing the tools has a limit of its own. */
  readonly deadline: Deadline;
  readonly signal: AbortSignal;
  /** How long to wait for an answer to `server/discover`. Default: it is not sent. */
  readonly discoveryMs?: number;
}

/** How far a handshake got, and what stopped it. */
export interface FailedHandshake {
  readonly state: 'failed' | 'tools-failed';
  readonly error: unknown;
}

const TOOLS_TIMEOUT_MS = 5000;
const MAX_SERVER_REQUESTS = 100;

/** Connects, asks for the first page of tools and hangs up. Gives nothing if all went well. */
export async function handshake(
  open: (fail: Fail) => Transport,
  { deadline, signal, discoveryMs }: HandshakeOptions,
): Promise<FailedHandshake | undefined> {
  const faults = new AbortController();
  const fail: Fail = (error) => faults.abort(error);
  const signals = [signal, faults.signal];
  const transport = open(fail);
  const client = createClient(discoveryMs, fail);
  let state: FailedHandshake['state'] = 'failed';
  try {
    await within(deadline, signals, () => client.connect(transport, { timeout: LONGEST_TIMER_MS }));
    state = 'tools-failed';
    if (client.getServerCapabilities()?.tools) {
      await within(deadlineIn(TOOLS_TIMEOUT_MS), signals, () => client.request({ method: 'tools/list' }));
    }
    return undefined;
  } catch (error) {
    signal.throwIfAborted();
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
