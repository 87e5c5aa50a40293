import type { Context, Outcome } from '@mcpctl/commands';
import { BARE_OPTIONS, GLOBAL_OPTIONS, type Options } from './options.ts';
import type { Parsed } from './parse-words.ts';

export interface Invocation extends Parsed {
  /** The global flags before the command's name, and all words after it, as they were typed. */
  readonly leading: readonly string[];
  readonly words: readonly string[];
  /** Those before `--` and after it. */
  readonly operands: readonly string[];
  /** Throws if it is missing. */
  readonly operand: (index: number, what: string) => string;
}

export interface Command {
  /** What follows the name in the usage line. */
  readonly operands?: string;
  readonly about: string;
  readonly options?: Options;
  readonly examples: readonly (readonly [words: string, effect: string])[];
  /** Which server names the shell offers as operands. */
  readonly completes?: 'project' | 'any';
  /** Whether all its words, `--help` too, are another program's. */
  readonly passesThrough?: boolean;
  run(context: Context, invocation: Invocation): Outcome | Promise<Outcome>;
}

export type Commands = Readonly<Record<string, Command>>;

export function optionsOf(command: Command | undefined): Options {
  return command ? { ...command.options, ...GLOBAL_OPTIONS } : BARE_OPTIONS;
}
