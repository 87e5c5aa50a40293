import yargs, { type Argv } from 'yargs';
import {
  entriesOf,
  isGroup,
  listed,
  usageOf,
  type Command,
  type CommandGroup,
  type Commands,
} from './define/command.ts';
import { BARE_OPTIONS, GLOBAL_OPTIONS } from './define/global-options.ts';
import type { Options } from './define/options.ts';

type Row = readonly [name: string, about: string];

const WIDTH = 100;
const NAME_WIDTH = 24;
/** These lead the overview, and are not repeated under their jobs. */
const FIRST = ['reset-project-choices', 'list', 'get'];
const REVIEW: Row = ['(no command)', "Review this project's servers, on a terminal"];

export async function overview(jobs: Readonly<Record<string, Commands>>): Promise<string> {
  const all = Object.values(jobs).flatMap(rowsOf);
  const sections = [
    section('Start here', [...FIRST.flatMap((name) => all.filter(([each]) => each === name)), REVIEW]),
    ...Object.entries(jobs).map(([job, commands]) =>
      section(
        job,
        rowsOf(commands).filter(([name]) => !FIRST.includes(name)),
      ),
    ),
  ];
  const page = withOptions(blankPage(), BARE_OPTIONS, 'Options:')
    .example('mcpctl', 'Review what this project would run')
    .example('mcpctl explain docs', 'Why is it pending?')
    .example('mcpctl guard install', 'Never start an unapproved server');
  return paragraphs(
    'Usage: mcpctl [command]',
    "Manage Claude Code's MCP servers, and know what will run.",
    ...sections,
    await page.getHelp(),
    moreHelp([]),
  );
}

export async function pagesOf(commands: Commands, parents: readonly string[] = []): Promise<[string, string][]> {
  const pages: [string, string][] = [];
  for (const [name, entry] of entriesOf(commands)) {
    const path = [...parents, name];
    pages.push([path.join(' '), isGroup(entry) ? groupPage(path, entry) : await commandPage(path, entry)]);
    if (isGroup(entry)) pages.push(...(await pagesOf(entry.commands, path)));
  }
  return pages;
}

function groupPage(path: readonly string[], { about, commands }: CommandGroup): string {
  const usage = `Usage: mcpctl ${path.join(' ')} <command>`;
  return paragraphs(usage, `${about}.`, section('Commands', rowsOf(commands)), moreHelp(path));
}

async function commandPage(path: readonly string[], command: Command): Promise<string> {
  const page = withOptions(blankPage(), command.options ?? {}, 'Options:');
  for (const [words, effect] of command.examples) page.example(`# ${effect}\nmcpctl ${words}`, '');
  const heading = command.takesUnread === 'all' ? `Global options, before "${path.join(' ')}":` : 'Global options:';
  return paragraphs(
    usageOf(path, command),
    `${command.about}.`,
    await withOptions(page, GLOBAL_OPTIONS, heading).getHelp(),
  );
}

function rowsOf(commands: Commands): Row[] {
  return listed(commands).map(([name, { about }]) => [name, about]);
}

/** yargs has one list of commands and no groups in it. */
function section(heading: string, rows: readonly Row[]): string {
  return [`${heading}:`, ...rows.map(([name, about]) => `  ${name.padEnd(NAME_WIDTH)} ${about}`)].join('\n');
}

function moreHelp(path: readonly string[]): string {
  return `\`${['mcpctl help', ...path].join(' ')} COMMAND\` gives a command's flags and examples.`;
}

function paragraphs(...texts: string[]): string {
  return texts.join('\n\n');
}

function blankPage(): Argv {
  return yargs([]).scriptName('').detectLocale(false).help(false).version(false).wrap(WIDTH);
}

function withOptions(page: Argv, options: Options, group: string): Argv {
  for (const [name, { takes, short, about, choices, isRepeatable }] of Object.entries(options)) {
    const describe = isRepeatable ? `${about} (repeatable)` : about;
    // yargs cuts a list of choices in mid-word where it is longer than a line.
    const isLong = (choices ?? []).join().length > WIDTH / 2;
    const shown = isLong ? { describe: `${describe}: ${choices?.join(', ')}` } : { describe, choices };
    page.option(name, { alias: short, group, ...shown, string: takes !== 'nothing' && !choices });
  }
  return page;
}
