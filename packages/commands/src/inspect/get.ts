import {
  blankControls,
  isWritable,
  launchOf,
  SCOPES,
  type Decision,
  type Entry,
  type Scope,
  type Server,
} from '@mcpctl/core';
import { clientSecretIn, readCredentials } from '@mcpctl/store';
import { warnOf } from '../doctor/finding.ts';
import { FILE_CHECKS } from '../doctor/checks.ts';
import type { Context } from '../context.ts';
import { findServer } from '../find-server.ts';
import { exitStatus, reportJson, reportOn, type HealthOptions, type Report } from './health.ts';
import { load } from '../load.ts';
import { print, printJson, styled, type Line } from '../terminal/output.ts';
import { shownEntry } from '../wording/entries.ts';
import { isShellSafe } from '../wording/phrases.ts';
import { scopeFile } from '../wording/places.ts';

const SHORTEST_TIMEOUT_MS = 1000;
const SCOPE_TEXTS: Readonly<Record<Scope, string>> = {
  plugin: 'Dynamic config (from command line)',
  'skills-plugin': 'Dynamic config (from command line)',
  'marketplace-plugin': 'Dynamic config (from command line)',
  agent: 'Agent file (starts with that agent)',
  user: 'User config (available in all your projects)',
  project: 'Project config (shared via .mcp.json)',
  local: 'Local config (private to you in this project)',
  provided: 'Managed settings (provided by your organization)',
  enterprise: 'Enterprise config (managed by your organization)',
};

export async function get(context: Context, name: string, options: HealthOptions): Promise<number> {
  const decision = load(context);
  const reports = await reportOn(context, decision, [findServer(decision, name)], options);
  if (options.json) printJson(context, reports.map(reportJson));
  else {
    print(
      context,
      reports.flatMap((report) => describe(context, decision, report)),
    );
  }
  warnOf(context, decision, FILE_CHECKS);
  return exitStatus(reports, options);
}

function describe(context: Context, decision: Decision, { server, status, toolCount }: Report): Line[] {
  const entry = shownEntry(server, 'listing');
  const details = [
    ...optional('Issue', status.issue),
    // Scripts get only the lines that Claude Code prints.
    ...optional('Tools', context.isTerminal('stdout') ? toolCount?.toString() : undefined),
    `  Type: ${entry.type}`,
    ...targetLines(entry),
    ...optional('OAuth', oauthText(context, decision, server)),
    ...optional('Timeout', entry.timeout && timeoutText(entry.timeout)),
  ];
  return [
    `${server.name}:`,
    `  Scope: ${SCOPE_TEXTS[server.scope]}`,
    ['  Status: ', styled(status.style, status.text)],
    ...details.map((line) => blankControls(line).trimEnd()),
    ...removalHint(server, decision),
  ];
}

function targetLines(entry: Entry): string[] {
  if (entry.type !== 'stdio') return [`  URL: ${entry.url}`, ...section('Headers', entry.headers, ': ')];
  const args = entry.args.length > 0 ? [`  Args: ${entry.args.join(' ')}`] : [];
  return [`  Command: ${entry.command}`, ...args, ...section('Environment', entry.env, '=')];
}

function oauthText(context: Context, decision: Decision, server: Server): string {
  const launch = server.entry.type === 'stdio' ? undefined : launchOf(server, decision);
  if (!launch || launch.type === 'stdio' || !launch.oauth) return '';
  const { clientId, callbackPort } = launch.oauth;
  const parts = [
    clientId && 'client_id configured',
    clientId && clientSecretIn(readCredentials(context), launch) && 'client_secret configured',
    callbackPort && `callback_port ${callbackPort}`,
  ];
  return parts.filter(Boolean).join(', ');
}

function timeoutText(timeout: number): string {
  return timeout < SHORTEST_TIMEOUT_MS
    ? `${timeout}ms (ignored: below ${SHORTEST_TIMEOUT_MS}ms minimum)`
    : `${timeout}ms`;
}

function removalHint(server: Server, { snapshot }: Decision): string[] {
  const { name, scope, file } = server;
  if (SCOPES[scope].isPlugin) return [];
  if (SCOPES[scope].isConfidential) {
    return ['', "This server is provided by your organization's managed settings and cannot be removed locally."];
  }
  if (!isWritable(scope)) return ['', `To remove this server, edit ${file.path}`];
  if (!isShellSafe(name)) return ['', `To remove this server, edit ${scopeFile(server, scope, snapshot)}`];
  return ['', `To remove this server, run: mcpctl remove ${name} -s ${scope}`];
}

function optional(label: string, value: string | 0 | undefined): string[] {
  return value ? [`  ${label}: ${value}`] : [];
}

function section(label: string, record: Readonly<Record<string, string>>, separator: string): string[] {
  const lines = Object.entries(record).map(([name, value]) => `    ${name}${separator}${value}`);
  return lines.length > 0 ? [`  ${label}:`, ...lines] : [];
}
