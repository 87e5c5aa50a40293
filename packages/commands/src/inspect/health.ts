// What `list`, `get` and `tools` share: each server's status, its JSON, and `--check`.
import { isApprovedByPin, type Decision, type Server, type ToolList } from '@mcpctl/core';
import type { Context } from '../context.ts';
import { checkHealth, type CheckOptions } from './check-health.ts';
import { shownEntry } from '../wording/entries.ts';
import { PENDING_REVIEW, STATUSES, type Status } from '../wording/statuses.ts';

export interface HealthOptions extends CheckOptions {
  readonly json?: boolean;
  /** `--no-health`: start nothing. */
  readonly skipHealth?: boolean;
  readonly check?: boolean;
}

export interface Report extends ToolList {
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
  const results = toCheck.length > 0 ? await checkHealth(context, decision, toCheck, options) : [];
  const healths = new Map(toCheck.map((server, index) => [server, results[index]]));
  return servers.map((server) => {
    const health = healths.get(server);
    if (health?.state === 'connected') {
      return { server, status: STATUSES.connected, toolCount: health.toolCount, tools: health.tools };
    }
    if (health) {
      return { server, status: { ...STATUSES[health.state], issue: 'detail' in health ? health.detail : undefined } };
    }
    if (server.state === 'pending' && isApprovedByPin(server)) return { server, status: PENDING_REVIEW };
    return { server, status: STATUSES[server.state === 'ready' && isBlank(server) ? 'not-configured' : server.state] };
  });
}

export function reportJson({ server, status: { state, issue }, toolCount }: Report): object {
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
    pinned: server.approval?.isPinned,
    toolCount,
  };
}

export function exitStatus(reports: readonly Report[], { check }: HealthOptions): number {
  return check && reports.some(({ status }) => !['connected', 'disabled', 'rejected'].includes(status.state)) ? 1 : 0;
}
