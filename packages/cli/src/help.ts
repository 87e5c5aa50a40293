import yargs, { type Argv } from 'yargs';
import type { Command, Commands } from './command.ts';
import { BARE_OPTIONS, GLOBAL_OPTIONS, type Options } from './options.ts';

const WIDTH = 100;

export function overview(commands: Commands): Promise<string> {
  const page = blankPage(
    'mcpctl [command]',
    "Manage Claude Code's MCP servers, and know what will run.\nWith no command, on a terminal: review this project's servers.",
  );
  for (const [name, { about }] of Object.entries(commands)) page.command(name, about);
  return withOptions(page, BARE_OPTIONS, 'Options:')
    .example('mcpctl', 'Review what this project would run')
    .example('mcpctl explain docs', 'Why is it pending?')
    .example("alias claude='mcpctl run'", 'Never start an unapproved server')
    .epilogue("`mcpctl help COMMAND` gives a command's flags and examples.")
    .getHelp();
}

export function helpFor(
  name: string,
  { operands = '', about, options = {}, examples, passesThrough }: Command,
): Promise<string> {
  const page = withOptions(blankPage(`mcpctl ${name} ${operands}`.trim(), `${about}.`), options, 'Options:');
  for (const [words, effect] of examples) page.example(`# ${effect}\nmcpctl ${words}`, '');
  return withOptions(page, passesThrough ? {} : GLOBAL_OPTIONS, 'Global options:').getHelp();
}

function blankPage(usage: string, about: string): Argv {
  return yargs([])
    .scriptName('')
    .detectLocale(false)
    .help(false)
    .version(false)
    .wrap(WIDTH)
    .usage(`Usage: ${usage}\n\n${about}`);
}

function withOptions(page: Argv, options: Options, group: string): Argv {
  for (const [name, { short, about }] of Object.entries(options)) {
    page.option(name, { alias: short, describe: about, group });
  }
  return page;
}
