import { maskText, UserError } from '@mcpctl/core';
import { suggestion } from '@mcpctl/commands';
import { Parser } from 'yargs/helpers';
import type { Options } from './options.ts';

/** A flag that nobody can type, to end a list after one value. */
const END_OF_LIST = '\0';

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
  readonly has: (name: string) => boolean;
  /** The last one given. */
  readonly value: (name: string) => string | undefined;
  /** The words of each occurrence. */
  readonly lists: (name: string) => string[][];
}

export function parseWords(words: readonly string[], options: Options): Parsed {
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  const { spelledOut, error } = spellOut(words.slice(0, end), options);
  // Setting the parser up takes a millisecond, and most command lines have no flag.
  const parsed: Arguments = spelledOut.some((word) => word.startsWith('--'))
    ? parseFlags(spelledOut, options)
    : { _: spelledOut };
  return {
    head: parsed._.map(String),
    tail: words.slice(end + 1),
    error,
    has: (name) => parsed[name] !== undefined,
    value: (name) => [parsed[name] as string | string[] | undefined].flat().at(-1),
    lists: (name) => {
      const given = (parsed[name] ?? []) as string[] | string[][];
      return (typeof given[0] === 'string' ? [given] : given) as string[][];
    },
  };
}

function parseFlags(spelledOut: string[], options: Options): Arguments {
  const named = (takes: string): string[] => Object.keys(options).filter((name) => options[name]?.takes === takes);
  const flags = [...named('nothing'), END_OF_LIST];
  return Parser(spelledOut, {
    array: named('list').map((key) => ({ key, string: true })),
    string: named('value'),
    boolean: flags,
    narg: Object.fromEntries([...flags.map((name) => [name, 0]), ...named('value').map((name) => [name, 1])]),
    configuration: CONFIGURATION,
  });
}

/** The long name of the option that a word starts, and the value attached to it. Nothing for an operand. */
export function readFlag(word: string, options: Options): { name?: string; attached?: string } | undefined {
  const [, long, longValue, short, shortValue] = /^(?:--([^=]*)(?:=(.*))?|-(.)(.+)?)$/s.exec(word) ?? [];
  if (long === undefined && short === undefined) return undefined;
  const name = Object.keys(options).find((each) =>
    long === undefined ? options[each]?.short === short : each === long,
  );
  return { name, attached: longValue ?? shortValue };
}

/** Rewrites `-suser` and `--env=A=1` as flag and value: yargs misreads the first and drops quotes from the second. */
function spellOut(words: readonly string[], options: Options): { spelledOut: string[]; error?: UserError } {
  const spelledOut: string[] = [];
  let error: UserError | undefined;
  const remaining = words.values();
  for (const word of remaining) {
    const flag = readFlag(word, options);
    const takes = options[flag?.name ?? '']?.takes;
    if (!flag) spelledOut.push(word);
    else if (takes === undefined || (takes === 'nothing' && flag.attached !== undefined)) {
      error ??= unknownFlag(word, options);
    } else if (takes === 'nothing') spelledOut.push(`--${flag.name}`);
    else {
      const given = flag.attached ?? remaining.next().value;
      if (given === undefined || (takes === 'list' && given.startsWith('-'))) {
        error ??= new UserError(`--${flag.name} needs a value.`);
      } else spelledOut.push(`--${flag.name}`, given, ...(flag.attached === undefined ? [] : [`--${END_OF_LIST}`]));
    }
  }
  return { spelledOut, error };
}

function unknownFlag(word: string, options: Options): UserError {
  const known = Object.keys(options).map((name) => `--${name}`);
  const nearest = word.startsWith('--') ? suggestion(word.replace(/=.*/s, ''), known) : undefined;
  const hint = 'env' in options ? ["If it is meant for the server, put `--` before the server's command."] : [];
  return new UserError(`Unknown flag "${maskText(word)}". ${nearest ?? ''}`.trim(), nearest ? [] : hint);
}
