import { resolve } from 'node:path';
import { changesIn, recordsIn, recordsOf, toolsDocument, UserError, type ToolRecords } from '@mcpctl/core';
import { readFile, required } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { LIST_CHECKS } from '../doctor/checks.ts';
import { warnOf } from '../doctor/finding.ts';
import { findServer } from '../find-server.ts';
import { load } from '../load.ts';
import { print, tell, warning } from '../terminal/output.ts';
import { reportOn, type Report } from './health.ts';
import { listedServers, NO_SERVERS } from './listing.ts';
import { changeLines, jsonLines, toolTable } from './tool-lines.ts';

export interface ToolsOptions {
  readonly json?: boolean;
  /** A file that `--json` gave earlier. */
  readonly against?: string;
  readonly timeoutMs?: number;
}

/** Servers in these states were asked for their tools, and did not give them. */
const FAILED_STATES = ['failed', 'tools-failed', 'needs-auth'];

export async function tools(context: Context, names: readonly string[], options: ToolsOptions): Promise<number> {
  const decision = load(context);
  const servers =
    names.length > 0 ? [...new Set(names)].map((name) => findServer(decision, name)) : listedServers(decision);
  const recorded = options.against === undefined ? undefined : readRecords(context, options.against);
  const reports = await reportOn(context, decision, servers, { timeoutMs: options.timeoutMs, readsTools: true });
  const current = new Map(reports.flatMap(({ server, tools }) => (tools ? [[server.name, recordsOf(tools)]] : [])));
  const unread = reports.filter((report) => !report.tools);

  // A server whose tools could not be read has not removed them.
  const isCompared = (name: string): boolean =>
    current.has(name) || (names.length === 0 && !unread.some(({ server }) => server.name === name));
  const changes = recorded && changesIn(new Map([...recorded].filter(([name]) => isCompared(name))), current);
  if (options.json) print(context, jsonLines(changes ? { changes } : toolsDocument(current)));
  else if (!changes) print(context, toolTable(current));
  else if (changes.length > 0) print(context, changes.flatMap(changeLines));
  else if (current.size > 0) print(context, [`The tools that were read match ${options.against}.`]);
  if (servers.length === 0) tell(context, [NO_SERVERS]);
  tell(context, unread.map(unreadNote).map(warning));
  warnOf(context, decision, LIST_CHECKS);

  const isMissed = ({ server, status }: Report): boolean =>
    names.length > 0 || FAILED_STATES.includes(status.state) || Boolean(recorded?.has(server.name));
  return changes?.length || unread.some(isMissed) ? 1 : 0;
}

function readRecords({ cwd }: Context, path: string): ToolRecords {
  const file = required(readFile('other', resolve(cwd, path)));
  const records = recordsIn(file.value);
  if (records) return records;
  const cause = file.exists ? 'is not a record of tools' : 'does not exist';
  throw new UserError(`${file.path} ${cause}.`, ['`mcpctl tools --json` prints one.']);
}

function unreadNote({ server, status: { text, issue } }: Report): string {
  return `the tools of "${server.name}" were not read: ${text}${issue ? ` — ${issue}` : ''}`;
}
