import { escapeControls, mapValues, maskAddedHeader, maskEntry, type Entry } from '@mcpctl/core';
import { entryFrom, type AddArguments } from './add-arguments.ts';
import { tick } from './add-output.ts';
import type { Context } from '../context.ts';
import { print, tell, warning, type Line } from '../terminal/output.ts';
import { newServer } from './new-server.ts';
import { saveServer, type SaveOptions } from './save-servers.ts';

export async function add(context: Context, given: AddArguments, options: SaveOptions): Promise<number> {
  const { name, raw } = entryFrom(given);
  const server = newServer(name, raw);
  const { entry } = server;
  const { scope, file } = await saveServer(context, 'add', server, {
    ...options,
    clientSecret: options.clientSecret && entry.type !== 'stdio',
  });
  print(context, [
    [...tick(context), escapeControls(`Added ${summary(name, entry)} to ${scope} config`)],
    ...headerLines(entry),
    `File modified: ${file}`,
  ]);
  tell(context, warnings(entry, given, options));
  return 0;
}

function summary(name: string, entry: Entry): string {
  const shown = maskEntry(entry, 'audit');
  if (shown.type !== 'stdio') return `${entry.type.toUpperCase()} MCP server ${name} with URL: ${bareUrl(shown.url)}`;
  const command = looksLikeUrl(shown.command) ? bareUrl(shown.command) : shown.command;
  return `stdio MCP server ${name} with command: ${[command, ...shown.args].join(' ')}`;
}

function headerLines(entry: Entry): string[] {
  if (entry.type === 'stdio' || Object.keys(entry.headers).length === 0) return [];
  return `Headers: ${JSON.stringify(mapValues(entry.headers, maskAddedHeader), null, 2)}`
    .split('\n')
    .map(escapeControls);
}

function warnings(entry: Entry, given: AddArguments, { clientSecret }: SaveOptions): Line[] {
  const isStdio = entry.type === 'stdio';
  const flags = isStdio
    ? {
        '--header': given.headers[0],
        '--client-id': given.clientId,
        '--client-secret': clientSecret,
        '--callback-port': given.callbackPort,
      }
    : { '--env': given.env[0] };
  const dropped = Object.entries(flags)
    .filter(([, value]) => value)
    .map(([flag]) => flag);
  const isUrlByMistake = isStdio && given.transport === undefined && looksLikeUrl(entry.command);
  return [
    ...(dropped.length > 0
      ? [
          warning(
            `${dropped.join(', ')} ${dropped.length === 1 ? 'was' : 'were'} dropped: ${entry.type} servers have no use for that.`,
          ),
        ]
      : []),
    ...(isUrlByMistake
      ? [warning('the command looks like a URL. For a remote server, add it again with --transport http --replace.')]
      : []),
  ];
}

function looksLikeUrl(command: string): boolean {
  return /^(?:https?:\/\/|localhost)|\/(?:mcp|sse)$/.test(command);
}

/** Normalised, and without the parts that carry credentials. */
function bareUrl(text: string): string {
  const withoutQuery = text.replace(/[?#].*/s, '');
  if (!URL.canParse(withoutQuery)) return withoutQuery.replace(/\/\/[^/]*@/, '//').replace(/\/$/, '');
  return Object.assign(new URL(withoutQuery), { username: '', password: '' }).href.replace(/\/$/, '');
}
