import type { ServerToCheck } from '@mcpctl/connect';
import { blankControls, isHelperWithheld, launchOf, type Decision, type Health, type Server } from '@mcpctl/core';
import { signInStorage } from '../auth/sign-in-storage.ts';
import type { Context } from '../context.ts';
import { interruptibly } from '../terminal/interruption.ts';
import { tell, warning } from '../terminal/output.ts';

export interface CheckOptions {
  readonly timeoutMs?: number;
  /** Read every page of tools, and give them in the result. */
  readonly readsTools?: boolean;
}

const CLEAR_LINE = '\r\u001b[2K';
/** Fits the narrowest terminal, as a line that wraps cannot be cleared. */
const PROGRESS_WIDTH = 56;

export async function checkHealth(
  context: Context,
  decision: Decision,
  servers: readonly Server[],
  { timeoutMs, readsTools }: CheckOptions,
): Promise<Health[]> {
  const warnings = servers
    .filter((server) => isHelperWithheld(server, decision))
    .map(
      ({ name }) =>
        `the headersHelper of "${name}" was not run, because this folder is not trusted. See \`mcpctl trust\`.`,
    );
  const checks = servers.map((server): ServerToCheck => {
    const launch = launchOf(server, decision);
    return {
      launch,
      tokens: launch.type === 'http' || launch.type === 'sse' ? signInStorage(context, launch) : undefined,
    };
  });
  const progress = progressOf(context, servers);
  const { checkServers } = await import('@mcpctl/connect');
  try {
    return await interruptibly(context, (signal) =>
      checkServers(checks, {
        env: decision.env,
        platform: context.platform,
        timeoutMs,
        readsTools,
        signal,
        onResult: progress.done,
        onWarning: (message) => void warnings.push(message),
      }),
    );
  } finally {
    progress.clear();
    tell(context, warnings.map(warning));
  }
}

function progressOf(
  context: Context,
  servers: readonly Server[],
): { done: (index: number) => void; clear: () => void } {
  if (context.env.TERM === 'dumb' || !context.isTerminal('stderr')) return { done: () => {}, clear: () => {} };
  const waiting = new Map(servers.map(({ name }, index) => [index, name]));
  const draw = (): void => {
    const [next = ''] = waiting.values();
    const text = `${servers.length - waiting.size} of ${servers.length} checked; waiting for ${blankControls(next)}`;
    context.write('stderr', CLEAR_LINE + text.slice(0, PROGRESS_WIDTH));
  };
  draw();
  return {
    done: (index) => {
      waiting.delete(index);
      draw();
    },
    clear: () => context.write('stderr', CLEAR_LINE),
  };
}
