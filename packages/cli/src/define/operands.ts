// The kinds of operand. A command's operands take its words in the order of their definition.
import { completableNames, type Context } from '@mcpctl/commands';
import { UserError } from '@mcpctl/core';

type Offers = (context: Context) => readonly string[] | Promise<readonly string[]>;

export interface Operand<Value = unknown> {
  /** As in the usage line. */
  readonly usage: string;
  /** Whether it takes all the remaining words, or just one. */
  readonly takesRest: boolean;
  /** What the shell offers. With nothing, it offers files. */
  readonly offers?: Offers;
  read(words: readonly string[], usage: string): Value;
}

export type Operands = Readonly<Record<string, Operand>>;

/** What an operand stands for. */
export interface Subject {
  readonly placeholder: string;
  /** As in "The … is missing." */
  readonly what: string;
  readonly offers?: Offers;
}

export const SERVER: Subject = {
  placeholder: 'name',
  what: 'server name',
  offers: (context) => completableNames(context, 'any'),
};
export const PROJECT_SERVER: Subject = { ...SERVER, offers: (context) => completableNames(context, 'project') };

export function one({ placeholder, what, offers }: Subject): Operand<string> {
  return {
    usage: `<${placeholder}>`,
    takesRest: false,
    offers,
    read: ([word], usage) => {
      if (word === undefined) throw new UserError(`The ${what} is missing.`, [usage]);
      return word;
    },
  };
}

export function optional({ placeholder, offers }: Omit<Subject, 'what'>): Operand<string | undefined> {
  return { usage: `[${placeholder}]`, takesRest: false, offers, read: ([word]) => word };
}

export function oneOrMore(subject: Subject): Operand<string[]> {
  return {
    ...anyNumber(subject),
    usage: `<${subject.placeholder}..>`,
    read: (words, usage) => [one(subject).read(words, usage), ...words.slice(1)],
  };
}

export function anyNumber({ placeholder, offers }: Omit<Subject, 'what'>): Operand<string[]> {
  return { usage: `[${placeholder}..]`, takesRest: true, offers, read: (words) => [...words] };
}
