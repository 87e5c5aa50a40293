import { suggestion } from '@mcpctl/commands';
import { UserError } from '@mcpctl/core';
import { quoted } from '#quoted';
import Parser from 'yargs-parser';
import type { Command } from '../define/command.ts';
import { GLOBAL_OPTIONS, optionsOf } from '../define/global-options.ts';
import { flagsOf, type Option, type Options } from '../define/options.ts';
import { endOfFlags, tokensOf, type Token } from './tokens.ts';

/** A flag that nobody can type, to end a list after one value. */
const END_OF_LIST = '\0';
const SERVER_FLAG_HINT = "If it is meant for the server, put `--` before the server's command.";

// Arguments belong to a server and must reach it as they were typed.
const CONFIGURATION = {
  'boolean-negation': false,
  'camel-case-expansion': false,
  'dot-notation': false,
  'flatten-duplicate-arrays': false,
  'nargs-eats-options': true,
  'parse-numbers': false,
  'parse-positional-numbers': false,
  'short-option-groups': false,
  'unknown-options-as-args': true,
};

type Arguments = ReturnType<typeof Parser>;

export interface Parsed {
  /** The operands before the first `--`, and all words after it. */
  readonly head: readonly string[];
  readonly tail: readonly string[];
  /** The first misuse of a flag. It is not thrown, because `--help` comes first. */
  readonly error?: UserError;
  /** The words of each occurrence of a flag. */
  readonly occurrences: (name: string) => string[][];
}

export function parseWords(words: readonly string[], command: Command | undefined): Parsed {
  const options = optionsOf(command);
  const tokens = tokensOf(words, options);
  const errors = tokens.map((token, index) => misuseOf(token, () => tokens.slice(0, index), command));
  const spelledOut = tokens.flatMap((token, index) => (errors[index] ? [] : spellOut(token)));
  // Setting the parser up takes a millisecond, and most command lines have no flag.
  const parsed: Arguments = tokens.some(({ isFlag }) => isFlag) ? parseFlags(spelledOut, options) : { _: spelledOut };
  return {
    head: parsed._.map(String),
    tail: words.slice(endOfFlags(words) + 1),
    error: errors.find((error) => error !== undefined),
    occurrences: (name) => occurrencesIn(parsed[name], options[name]),
  };
}

function parseFlags(spelledOut: string[], options: Options): Arguments {
  const named = (takes: Option['takes']): string[] =>
    Object.keys(options).filter((name) => options[name]?.takes === takes);
  const flags = [...named('nothing'), END_OF_LIST];
  return Parser(spelledOut, {
    array: named('list').map((key) => ({ key, string: true })),
    string: named('value'),
    boolean: flags,
    narg: Object.fromEntries([...flags.map((name) => [name, 0]), ...named('value').map((name) => [name, 1])]),
    configuration: CONFIGURATION,
  });
}

/** yargs wraps what a flag was given in an array only if the flag is repeated. */
function occurrencesIn(given: unknown, option: Option | undefined): string[][] {
  if (given === undefined) return [];
  if (option?.takes === 'nothing') return [[]];
  const all = [given].flat() as string[] | string[][];
  if (option?.takes === 'value') return all.flat().map((word) => [word]);
  return (typeof all[0] === 'string' ? [all] : all) as string[][];
}

/** Rewrites `-suser` and `--env=A=1` as flag and value: yargs misreads the first and drops quotes from the second. */
function spellOut({ typed, name, value }: Token): readonly string[] {
  if (name === undefined) return typed;
  if (value === undefined) return [`--${name}`];
  return [`--${name}`, value, ...(typed.length === 1 ? [`--${END_OF_LIST}`] : [])];
}

function misuseOf(token: Token, before: () => Token[], command: Command | undefined): UserError | undefined {
  const { typed, isFlag, name, option, value } = token;
  if (!isFlag) return undefined;
  if (!option || (option.takes === 'nothing' && value !== undefined)) return unknownFlag(typed[0], command);
  // In `add repo git -C DIR` it is git's, and obeying it would add the wrong server to the wrong project.
  const mayBeServers = option === GLOBAL_OPTIONS.directory && command?.takesServerCommand;
  if (mayBeServers && before().filter((each) => !each.isFlag).length > 1) {
    return new UserError(`${quoted(typed[0])} cannot stand after the server's command.`, [
      SERVER_FLAG_HINT,
      "If it is meant for mcpctl, put it before the server's name.",
    ]);
  }
  const lacksValue = value === undefined || (option.takes === 'list' && value.startsWith('-'));
  return option.takes !== 'nothing' && lacksValue ? new UserError(`--${name} needs a value.`) : undefined;
}

function unknownFlag(word: string, command: Command | undefined): UserError {
  const nearest = word.startsWith('--') ? suggestion(word.replace(/=.*/s, ''), flagsOf(optionsOf(command))) : undefined;
  const hints = command?.takesServerCommand && !nearest ? [SERVER_FLAG_HINT] : [];
  return new UserError(`Unknown flag ${quoted(word)}. ${nearest ?? ''}`.trim(), hints);
}
