import type { Context, Outcome } from '@mcpctl/commands';
import type { Operands } from './operands.ts';
import type { Options } from './options.ts';

/** The checked value of each operand or option, under the name that it is defined by. */
export type Given<Parts extends Operands | Options> = {
  readonly [Name in keyof Parts]: ReturnType<Parts[Name]['read']>;
};

/** The command line as it was typed, for the few commands that need more than their checked values. */
export interface Typed {
  /** The operands before the first `--`, and all words after it. */
  readonly head: readonly string[];
  readonly tail: readonly string[];
  /** For `claude`: the flags before the command's name, and the words after it. Our `-C` is left out. */
  readonly leading: readonly string[];
  readonly words: readonly string[];
}

interface Listed {
  readonly about: string;
  /** Left out of help and completion, as only programs call it. */
  readonly isHidden?: boolean;
}

export interface Command<Values = Record<string, unknown>> extends Listed {
  readonly operands?: Operands;
  readonly options?: Options;
  readonly examples: readonly (readonly [words: string, effect: string])[];
  /** As `claude mcp` does. All other commands refuse an operand too many. */
  readonly ignoresSurplus?: boolean;
  /** Whether its operands end in a server's command line, whose flags need a `--` before them. */
  readonly takesServerCommand?: boolean;
  /** The words that it takes unread: those after `--`, or all of them, even `--help`. */
  readonly takesUnread?: 'tail' | 'all';
  run(context: Context, given: Values, typed: Typed): Outcome | Promise<Outcome>;
}

/** A name for several sub-commands. */
export interface CommandGroup extends Listed {
  readonly commands: Commands;
}

/** Each is a method, so that a run compiles only the one that it calls. */
export type Commands = Readonly<Record<string, () => Command | CommandGroup>>;

/** Types what `run` is given by the command's own operands and options. */
export function command<
  TheOperands extends Operands = Record<never, never>,
  TheOptions extends Options = Record<never, never>,
>(
  definition: Command<NoInfer<Given<TheOperands> & Given<TheOptions>>> & {
    readonly operands?: TheOperands;
    readonly options?: TheOptions;
  },
): Command {
  return definition;
}

export function isGroup(entry: Command | CommandGroup): entry is CommandGroup {
  return 'commands' in entry;
}

export function entriesOf(commands: Commands): [name: string, entry: Command | CommandGroup][] {
  return Object.entries(commands).map(([name, define]) => [name, define()]);
}

export function listed(commands: Commands): [name: string, entry: Command | CommandGroup][] {
  return entriesOf(commands).filter(([, { isHidden }]) => !isHidden);
}

export function usageOf(path: readonly string[], { operands = {} }: Command): string {
  return ['Usage: mcpctl', ...path, ...Object.values(operands).map(({ usage }) => usage)].join(' ');
}
