// What `list` and `get` share: each server's status, its JSON, and `--check`.
import type { Check } from '@mcpctl/connect';
import { blankControls, isHelperWithheld, launchOf, type Decision, type Health, type Server } from '@mcpctl/core';
import { tokenStorage } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { interruptibly } from '../terminal/interruption.ts';
import { tell, warning } from '../terminal/output.ts';
import { shownEntry } from '../wording/entries.ts';
import { STATUSES, type Status } from '../wording/statuses.ts';

const CLEAR_LINE = '\r\u001b[2K';
/** Fits the narrowest terminal, as a line that wraps cannot be cleared. */
const PROGRESS_WIDTH = 56;

export interface HealthOptions {
  readonly json?: boolean;
  /** `--no-health`: start nothing. */
  readonly skipHealth?: boolean;
  readonly check?: boolean;
  readonly timeoutMs?: number;
}

export interface Report {
  readonly server: Server;
  readonly status: Status;
}

export async function reportOn(
  context: Context,
  decision: Decision,
  servers: readonly Server[],
  options: HealthOptions,
): Promise<Report[]> {
  const isBlank = ({ entry }: Server): boolean => entry.type !== 'stdio' && entry.url.trim() === '';
  const toCheck = options.skipHealth ? [] : servers.filter((server) => server.state === 'ready' && !isBlank(server));
  const results = toCheck.length > 0 ? await checkHealth(context, decision, toCheck, options.timeoutMs) : [];
  const healths = new Map(toCheck.map((server, index) => [server, results[index]]));
  return servers.map((server) => {
    const health = healths.get(server);
    if (health) {
      return { server, status: { ...STATUSES[health.state], issue: 'detail' in health ? health.detail : undefined } };
    }
    return { server, status: STATUSES[server.state === 'ready' && isBlank(server) ? 'not-configured' : server.state] };
  });
}

export function reportJson({ server, status: { state, issue } }: Report): object {
  const entry = shownEntry(server, 'listing');
  const displayUrl = entry.type === 'stdio' ? undefined : entry.url;
  return {
    name: server.name,
    type: entry.type,
    displayUrl,
    state,
    scope: server.scope,
    file: server.file.path,
    entry,
    issue,
  };
}

export function exitStatus(reports: readonly Report[], { check }: HealthOptions): number {
  return check && reports.some(({ status }) => !['connected', 'disabled', 'rejected'].includes(status.state)) ? 1 : 0;
}

async function checkHealth(
  context: Context,
  decision: Decision,
  servers: readonly Server[],
  timeoutMs: number | undefined,
): Promise<Health[]> {
  const warnings = servers
    .filter((server) => isHelperWithheld(server, decision))
    .map(
      ({ name }) =>
        `the headersHelper of "${name}" was not run, because this folder is not trusted. See \`mcpctl trust\`.`,
    );
  const checks = servers.map((server): Check => {
    const launch = launchOf(server, decision);
    return {
      launch,
      tokens: launch.type === 'http' || launch.type === 'sse' ? tokenStorage(context, launch) : undefined,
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
