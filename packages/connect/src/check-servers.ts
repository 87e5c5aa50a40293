import { setMaxListeners } from 'node:events';
import type { Environment, Health, Launch, TokenStorage } from '@mcpctl/core';
import pLimit, { type LimitFunction } from 'p-limit';
import { contextFrom, type ConnectContext, type ConnectOptions } from './context.ts';
import { positiveInteger } from './limits.ts';
import type * as Probes from './probes.ts';
import { withServerProcess } from './stdio/server-process.ts';

export interface ServerToCheck {
  readonly launch: Launch;
  /** For `http` and `sse` servers. */
  readonly tokens?: TokenStorage;
}

interface CheckServersOptions extends ConnectOptions {
  /** Called as each check ends, in any order. */
  readonly onResult?: (index: number, health: Health) => void;
}

const STDIO_AT_ONCE = 20;
const REMOTE_AT_ONCE = 64;

/**
 * Checks the servers side by side, and settles only when every process that it started is gone. After an abort it
 * rejects with the signal's reason.
 */
export async function checkServers(checks: readonly ServerToCheck[], options: CheckServersOptions): Promise<Health[]> {
  const { env, signal, onResult } = options;
  const context = contextFrom(options);
  const queues = queuesFor(env);
  setMaxListeners(0, signal);
  // Loading the client blocks this thread. Waiting one turn lets the first servers start, and boot meanwhile.
  const probes = new Promise((resolve) => setImmediate(resolve)).then(() => import('./probes.ts'));

  const results = checks.map((check, index) =>
    queues[check.launch.type === 'stdio' ? 'stdio' : 'remote'](async () => {
      signal.throwIfAborted();
      const health = await checkServer(check, probes, context);
      signal.throwIfAborted();
      onResult?.(index, health);
      return health;
    }),
  );
  await Promise.allSettled([probes, ...results]);
  return Promise.all(results);
}

async function checkServer(
  { launch, tokens }: ServerToCheck,
  probes: Promise<typeof Probes>,
  context: ConnectContext,
): Promise<Health> {
  if (launch.type !== 'stdio') return (await probes).probeRemote(launch, tokens, context);
  return withServerProcess(launch, context, async (server) => (await probes).probeStdio(server, launch, context));
}

function queuesFor(env: Environment): Record<'stdio' | 'remote', LimitFunction> {
  const batchSize = positiveInteger(env.MCP_SERVER_CONNECTION_BATCH_SIZE);
  const stdio = pLimit(batchSize ?? STDIO_AT_ONCE);
  return { stdio, remote: batchSize ? stdio : pLimit(REMOTE_AT_ONCE) };
}
