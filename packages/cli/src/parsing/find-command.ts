import { suggestion } from '@mcpctl/commands';
import { UserError } from '@mcpctl/core';
import { quoted } from '#quoted';
import { isGroup, listed, type Command, type CommandGroup, type Commands } from '../define/command.ts';
import { GLOBAL_OPTIONS } from '../define/global-options.ts';
import { tokensOf } from './tokens.ts';

export interface Found {
  /** The names that lead to the command, such as `guard` and `install`. */
  readonly path: readonly string[];
  /** Missing where the line ends before it names one. Then `choices` may come next. */
  readonly command?: Command;
  readonly choices: Commands;
  /** Whether `help` stands in place of a name. */
  readonly asksForHelp: boolean;
  /** The flags before the last name, and all words after it. */
  readonly leading: readonly string[];
  readonly words: readonly string[];
}

/** A name is a word that is neither a flag nor a global flag's value. */
export function findCommand(argv: readonly string[], commands: Commands): Found {
  const path: string[] = [];
  const leading: string[] = [];
  let choices = commands;
  let asksForHelp = false;
  let taken = 0;
  for (const { typed, isFlag } of tokensOf(argv, GLOBAL_OPTIONS)) {
    taken += typed.length;
    if (isFlag) leading.push(...typed);
    else if (typed[0] === 'help') asksForHelp = true;
    else {
      const entry = entryNamed(typed[0], choices, path);
      path.push(typed[0]);
      if (!isGroup(entry)) return { path, command: entry, choices, asksForHelp, leading, words: argv.slice(taken) };
      choices = entry.commands;
    }
  }
  return { path, choices, asksForHelp, leading, words: argv.slice(taken) };
}

function entryNamed(name: string, choices: Commands, path: readonly string[]): Command | CommandGroup {
  const entry = Object.hasOwn(choices, name) ? choices[name]?.() : undefined;
  if (entry) return entry;
  const known = listed(choices).map(([each]) => each);
  const advice = suggestion(name, known) ?? `See \`${['mcpctl', ...path].join(' ')} --help\`.`;
  throw new UserError(`Unknown command ${quoted([...path, name].join(' '))}. ${advice}`);
}
