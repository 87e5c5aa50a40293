import {
  failureLines,
  isInteractive,
  isInterruption,
  print,
  review,
  tell,
  type Host,
  type Outcome,
} from '@mcpctl/commands';
import { COMMANDS } from './command-table.ts';
import { contextOf } from './context.ts';
import type { Command } from './define/command.ts';
import { BARE_OPTIONS, optionsOf } from './define/global-options.ts';
import { exitStatusFor } from './exit-status.ts';
import { findCommand, type Found } from './parsing/find-command.ts';
import { parseWords, type Parsed } from './parsing/parse-words.ts';
import { readOperands, readOptions } from './parsing/read-values.ts';
import { withoutFlag } from './parsing/tokens.ts';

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
  const found = findCommand(argv, COMMANDS);
  const { path, command, leading, words } = found;
  const parsed = parseWords(command?.takesUnread === 'all' ? leading : [...leading, ...words], command);
  const { help, version } = readOptions({ help: BARE_OPTIONS.help, version: BARE_OPTIONS.version }, parsed);
  if (help || found.asksForHelp) return show(host, await helpText(path));
  if (parsed.error) throw parsed.error;
  if (version) return show(host, [(await import('./help-pages.ts')).VERSION]);
  if (command) return runCommand(host, command, found, parsed);

  const context = contextOf(host, parsed);
  if (path.length === 0 && parsed.tail.length === 0 && isInteractive(host)) return review(context);
  tell(host, await helpText(path));
  return 1;
}

function runCommand(host: Host, command: Command, found: Found, parsed: Parsed): Outcome | Promise<Outcome> {
  const given = { ...readOperands(found.path, command, parsed), ...readOptions(command.options ?? {}, parsed) };
  const forClaude = (words: readonly string[]): string[] => withoutFlag('directory', words, optionsOf(command));
  return command.run(contextOf(host, parsed), given, {
    head: parsed.head,
    tail: parsed.tail,
    leading: forClaude(found.leading),
    words: command.takesUnread === 'all' ? found.words : forClaude(found.words),
  });
}

async function helpText(path: readonly string[]): Promise<string[]> {
  const { COMMAND_PAGES, OVERVIEW } = await import('./help-pages.ts');
  return (COMMAND_PAGES[path.join(' ')] ?? OVERVIEW).split('\n');
}

function show(host: Host, lines: readonly string[]): number {
  print(host, lines);
  return 0;
}
