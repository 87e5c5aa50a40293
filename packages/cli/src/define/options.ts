// The kinds of option. Each says how it is parsed, shown and completed, and what type a command receives.
import { UserError } from '@mcpctl/core';
import { quoted } from '#quoted';

export interface Option<Value = unknown> extends Details {
  /** A `list` takes every word up to the next flag. */
  readonly takes: 'nothing' | 'value' | 'list';
  readonly about: string;
  readonly isRepeatable?: boolean;
  /** Checks the words of each occurrence. `spelled` is the flag, for messages. */
  read(occurrences: readonly string[][], spelled: string): Value;
}

interface Details {
  readonly short?: string;
  /** The values that help lists and the shell offers. With none, the shell offers files. */
  readonly choices?: readonly string[];
}

export type Options = Readonly<Record<string, Option>>;

export function flag(about: string, details?: Pick<Details, 'short'>): Option<boolean> {
  return { takes: 'nothing', about, ...details, read: (occurrences) => occurrences.length > 0 };
}

export function value(about: string, details?: Details): Option<string | undefined> {
  return checked(about, (word) => word, details);
}

/** A value that `check` converts or refuses. The last one given counts. */
export function checked<Value>(
  about: string,
  check: (word: string, spelled: string) => Value,
  details?: Details,
): Option<Value | undefined> {
  return {
    takes: 'value',
    about,
    ...details,
    read: (occurrences, spelled) => {
      const word = occurrences.at(-1)?.[0];
      return word === undefined ? undefined : check(word, spelled);
    },
  };
}

export function choice<const Choice extends string>(
  choices: readonly Choice[],
  about: string,
  details?: Pick<Details, 'short'>,
): Option<Choice | undefined> {
  return checked(about, (word, spelled) => oneOf(spelled, word, choices), { ...details, choices });
}

/** A whole number above 0. */
export function number(unit: string, about: string): Option<number | undefined> {
  return checked(about, (word, spelled) => {
    if (/^0*[1-9]\d*$/.test(word)) return Number(word);
    throw new UserError(`${spelled} takes a number of ${unit} above 0, but got ${quoted(word)}.`);
  });
}

/** Gives the words of each occurrence. */
export function list(about: string, details?: Details): Option<readonly string[][]> {
  return { takes: 'list', about, ...details, isRepeatable: true, read: (occurrences) => occurrences };
}

/** Gives the value of every occurrence, in order. */
export function repeatable<Value>(option: Option<Value | undefined>): Option<Value[]> {
  return {
    ...option,
    isRepeatable: true,
    read: (occurrences, spelled) =>
      occurrences.map((words) => option.read([words], spelled)).filter((each) => each !== undefined),
  };
}

export function oneOf<const Choice extends string>(what: string, word: string, choices: readonly Choice[]): Choice {
  const chosen = choices.find((each) => each === word);
  if (chosen !== undefined) return chosen;
  throw new UserError(`${what} takes one of ${choices.join(', ')}, but got ${quoted(word)}.`);
}

export function flagsOf(options: Options): string[] {
  return Object.keys(options).map((name) => `--${name}`);
}
