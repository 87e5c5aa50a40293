// Entries that were written for another MCP client.
import { isObject, SCOPES, stringAt, valueAt, type Decision, type Server } from '@mcpctl/core';
import { commandFor } from '../wording/phrases.ts';
import { about, asNote } from './about-server.ts';
import type { Finding } from './finding.ts';

interface IgnoredField {
  readonly keys: readonly string[];
  readonly remedy: (server: Server) => string;
  /** Whether the value asks for nothing but what Claude Code does anyway. */
  readonly isMoot?: (value: unknown, server: Server) => boolean;
  /** The server still runs as it was meant to, and with no more rights. */
  readonly isMinor?: boolean;
}

const switchOff = ({ name }: Server): string =>
  `Remove it. To switch the server off, run \`${commandFor('disable', name)}\`.`;

const IGNORED_FIELDS: readonly IgnoredField[] = [
  { keys: ['disabled'], remedy: switchOff, isMoot: (value) => value === false },
  { keys: ['enabled'], remedy: switchOff, isMoot: (value) => value === true },
  {
    keys: ['cwd', 'workingDirectory', 'working_directory'],
    remedy: () => 'Remove it. Servers start in the working folder, so give paths from there or use a wrapper script.',
  },
  { keys: ['environment'], remedy: () => 'Rename it to "env".' },
  { keys: ['arguments'], remedy: () => 'Rename it to "args".' },
  {
    keys: ['envFile', 'env_file', 'env_vars'],
    remedy: () => 'Remove it, and refer to the variables in "env" as ${NAME}.',
  },
  {
    keys: ['http_headers', 'env_http_headers', 'bearer_token_env_var', 'requestInit', 'requestOptions'],
    remedy: () => 'Use "headers", as in { "Authorization": "Bearer ${NAME}" }.',
  },
  {
    keys: ['env'],
    remedy: () => 'A remote server has no environment. Send what it needs in "headers".',
    isMoot: (_, { entry }) => entry.type === 'stdio',
  },
  {
    keys: ['headers'],
    remedy: () => 'A stdio server gets no headers. Give what it needs in "env" or "args".',
    isMoot: (_, { entry }) => entry.type !== 'stdio',
  },
  {
    keys: ['transport', 'transportType'],
    remedy: () => 'Remove it. "type" chooses the transport.',
    isMoot: (value, { entry }) =>
      (stringAt(value, ['type']) ?? stringAt(value, []) ?? '').toLowerCase().endsWith(entry.type),
  },
  {
    keys: ['disabledTools', 'disabled_tools', 'excludeTools', 'enabledTools', 'enabled_tools', 'includeTools'],
    remedy: () => 'Every tool is offered. Deny those that you do not want in "permissions.deny" of the settings.',
  },
  {
    keys: ['autoApprove', 'alwaysAllow', 'trust'],
    remedy: () => 'To use a tool without being asked, add it to "permissions.allow" of the settings.',
    isMoot: (value) => value === false,
    isMinor: true,
  },
  {
    keys: ['timeout_ms', 'startup_timeout_ms', 'startup_timeout_sec', 'tool_timeout_sec'],
    remedy: () => 'Use "timeout", in milliseconds. MCP_TIMEOUT sets the time that a server has to start.',
    isMinor: true,
  },
];

export function ignoredFields({ servers }: Decision): Finding[] {
  const byKey = new Map(IGNORED_FIELDS.flatMap((field) => field.keys.map((key) => [key, field] as const)));
  return servers.flatMap((server) =>
    Object.entries(isObject(server.raw) && !SCOPES[server.scope].isPlugin ? server.raw : {}).flatMap(([key, value]) => {
      const field = byKey.get(key);
      const isEmpty = typeof value === 'object' && Object.keys(value ?? {}).length === 0;
      if (!field || isEmpty || field.isMoot?.(value, server)) return [];
      const finding = about(
        server,
        'ignored-field',
        `has "${key}", which Claude Code ignores`,
        field.remedy(server),
        key,
      );
      return [field.isMinor ? asNote(finding) : finding];
    }),
  );
}

/** How to mend an invalid entry, if it is in another client's form. */
export function translationOf(raw: unknown): string | undefined {
  const urlKey = ['serverUrl', 'httpUrl', 'baseUrl', 'uri'].find((key) => valueAt(raw, [key]) !== undefined);
  if (urlKey !== undefined) return `Rename "${urlKey}" to "url", and set "type" to "http".`;
  if (Array.isArray(valueAt(raw, ['command']))) return 'Keep the first word in "command", and move the rest to "args".';
  const type = stringAt(raw, ['type']) ?? '';
  if (type === 'local') return 'Set "type" to "stdio".';
  if (/^(?:remote|url|streamable_?http)$/i.test(type)) return 'Set "type" to "http".';
  const tools = valueAt(raw, ['tools']);
  const isRemote = valueAt(raw, ['url']) !== undefined;
  if (isRemote && Array.isArray(tools) && !tools.every(isObject)) return 'Remove "tools". Every tool is offered.';
  return undefined;
}
