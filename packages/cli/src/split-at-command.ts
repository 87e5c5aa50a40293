import { GLOBAL_OPTIONS } from './options.ts';
import { readFlag } from './parse-words.ts';

export interface CommandLine {
  /** The flags before the command's name. */
  readonly leading: readonly string[];
  readonly name?: string;
  readonly words: readonly string[];
}

/** The command is the first word that is neither a flag nor a global flag's value. */
export function splitAtCommand(argv: readonly string[]): CommandLine {
  for (let index = 0; index < argv.length && argv[index] !== '--'; index++) {
    const flag = readFlag(argv[index] ?? '', GLOBAL_OPTIONS);
    if (!flag) return { leading: argv.slice(0, index), name: argv[index], words: argv.slice(index + 1) };
    if (flag.attached === undefined && GLOBAL_OPTIONS[flag.name ?? '']?.takes === 'value') index++;
  }
  return { leading: argv, words: [] };
}
