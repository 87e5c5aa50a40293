import {
  failureLines,
  isInteractive,
  isInterruption,
  parseSources,
  print,
  review,
  tell,
  type Context,
  type Host,
  type Outcome,
} from '@mcpctl/commands';
import { UserError } from '@mcpctl/core';
import manifest from '../../../package.json' with { type: 'json' };
import { commandNamed } from './command-table.ts';
import { optionsOf } from './command.ts';
import { exitStatusFor } from './exit-status.ts';
import { parseWords, type Parsed } from './parse-words.ts';
import { splitAtCommand } from './split-at-command.ts';

/** Runs one command line. This is the one catch: whatever went wrong becomes a message and an exit status. */
export async function main(argv: readonly string[], host: Host): Promise<Outcome> {
  try {
    return await dispatch(argv, host);
  } catch (error) {
    if (isInterruption(error)) return exitStatusFor(error.signal);
    tell(host, failureLines(error));
    return 1;
  }
}

async function dispatch(argv: readonly string[], host: Host): Promise<Outcome> {
  const { leading, name, words } = splitAtCommand(argv);
  if (name === 'help') return show(host, await helpText(words.find((word) => !word.startsWith('-'))));
  const command = name === undefined ? undefined : commandNamed(name);
  const parsed = parseWords(command?.passesThrough ? leading : [...leading, ...words], optionsOf(command));
  if (parsed.has('help')) return show(host, await helpText(name));
  if (parsed.error) throw parsed.error;
  if (parsed.has('version')) return show(host, [manifest.version]);

  const context = contextOf(host, parsed);
  if (command) {
    const operands = [...parsed.head, ...parsed.tail];
    const operand = (index: number, what: string): string => {
      const given = operands[index];
      if (given === undefined) {
        throw new UserError(`The ${what} is missing.`, [`Usage: mcpctl ${name} ${command.operands}`]);
      }
      return given;
    };
    return command.run(context, { ...parsed, leading, words, operands, operand });
  }
  if (isInteractive(host)) return review(context);
  tell(host, await helpText());
  return 1;
}

function contextOf(host: Host, { value }: Parsed): Context {
  const sources = value('setting-sources');
  return { ...host, settings: value('settings'), sources: sources === undefined ? undefined : parseSources(sources) };
}

async function helpText(name?: string): Promise<string[]> {
  if (name !== undefined) commandNamed(name);
  const { COMMAND_PAGES, OVERVIEW } = await import('./help-pages.ts');
  return (COMMAND_PAGES[name ?? ''] ?? OVERVIEW).split('\n');
}

function show(host: Host, lines: readonly string[]): number {
  print(host, lines);
  return 0;
}
