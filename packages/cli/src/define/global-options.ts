import { parseSources } from '@mcpctl/commands';
import type { Command } from './command.ts';
import { checked, flag, repeatable, value, type Options } from './options.ts';

export const GLOBAL_OPTIONS = {
  directory: repeatable(value('Work in this folder, as after `cd`', { short: 'C' })),
  settings: value('More settings: a file, or inline JSON'),
  'setting-sources': checked('Read only these settings (comma-separated)', parseSources, {
    choices: ['user', 'project', 'local'],
  }),
  'mcp-config': value('Accepted as by claude; has no effect'),
  'strict-mcp-config': flag('Accepted as by claude; has no effect'),
  help: flag('Show help', { short: 'h' }),
} satisfies Options;

/** After a command, `-v` is more likely a server's flag that lacks its `--`, and is refused. */
export const BARE_OPTIONS = { ...GLOBAL_OPTIONS, version: flag('Show the version', { short: 'v' }) } satisfies Options;

export function optionsOf(command: Command | undefined): Options {
  return command ? { ...command.options, ...GLOBAL_OPTIONS } : BARE_OPTIONS;
}
