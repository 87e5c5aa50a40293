// The lines of `list`, which the review also shows when it has nothing to ask.
import { awaitingReview, isListed, type Decision, type Server } from '@mcpctl/core';
import type { Context } from '../context.ts';
import { LIST_CHECKS } from '../doctor/checks.ts';
import { warnOf } from '../doctor/finding.ts';
import { print, printJson, styled, tell, type Line } from '../terminal/output.ts';
import { shownEntry } from '../wording/entries.ts';
import { count } from '../wording/phrases.ts';
import { exitStatus, reportJson, reportOn, type HealthOptions, type Report } from './health.ts';

export const NO_SERVERS = 'No MCP servers configured. Use `mcpctl add` to add a server.';

export interface ListOptions extends HealthOptions {
  /** Include those that `claude mcp list` leaves out: the rejected servers, and those of agents. */
  readonly all?: boolean;
}

export async function showServers(context: Context, decision: Decision, options: ListOptions): Promise<number> {
  const servers = options.all ? decision.servers : listedServers(decision);
  if (!options.json) print(context, heading(servers.length, options));
  const reports = await reportOn(context, decision, servers, options);
  if (options.json) printJson(context, reports.map(reportJson));
  else print(context, reports.map(listLine));
  warnOf(context, decision, LIST_CHECKS);
  if (context.isTerminal('stderr')) tell(context, reviewHint(decision));
  return exitStatus(reports, options);
}

/** Those that `claude mcp list` shows. */
export function listedServers(decision: Decision): Server[] {
  return decision.servers.filter((server) => server.state !== 'rejected' && isListed(server, decision));
}

function heading(serverCount: number, { skipHealth }: ListOptions): Line[] {
  if (serverCount === 0) return [NO_SERVERS];
  return skipHealth ? [] : ['Checking MCP server health…', ''];
}

function listLine({ server, status }: Report): Line {
  const entry = shownEntry(server, 'listing');
  const target =
    entry.type === 'stdio' ? [entry.command, ...entry.args].join(' ') : `${entry.url} (${entry.type.toUpperCase()})`;
  return [`${server.name}: ${target} - `, styled(status.style, status.text), status.issue ? ` — ${status.issue}` : ''];
}

function reviewHint(decision: Decision): Line[] {
  const { length } = awaitingReview(decision);
  return length > 0 && decision.unreadable.length === 0
    ? [[styled('dim', `Run \`mcpctl\` to review ${count(length, 'server')}.`)]]
    : [];
}
