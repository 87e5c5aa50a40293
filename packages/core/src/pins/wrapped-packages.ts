// Finds the launchers that another program starts, as in `sh -c 'npx docs'` and `env A=1 npx docs`.
import type { StdioEntry } from '../servers/entry.ts';
import { isLauncher, mayNameLauncher, packagesOf, type Package } from '../servers/launchers.ts';

const ENDS_COMMAND = /[;&|()`\n]/;
/** A launcher's own flags end well before this, and a longer reach would take quadratic time. */
const MOST_WORDS = 64;

/** `cmd /c` counts as a wrapper here too, although `packagesOf` looks past it. */
export function wrappedPackagesOf(entry: StdioEntry): Package[] {
  if (!mayNameLauncher(entry.args.join(' '))) return [];
  return commandsIn(entry.args).flatMap((words) =>
    words.flatMap(({ word, argument }, index) => {
      if (!isLauncher(word)) return [];
      const args = words.slice(index + 1, index + MOST_WORDS).map((each) => each.word);
      return packagesOf({ ...entry, command: word, args }).map((each) => ({ ...each, argument, isWrapped: true }));
    }),
  );
}

interface Word {
  readonly word: string;
  /** The argument that holds it. */
  readonly argument: number;
}

/** Any argument may be text for a shell. */
function commandsIn(args: readonly string[]): Word[][] {
  const commands: Word[][] = [[]];
  for (const [argument, text] of args.entries()) {
    for (const [index, part] of text.split(ENDS_COMMAND).entries()) {
      if (index > 0) commands.push([]);
      for (const word of part.match(/[^\s"']+/g) ?? []) commands.at(-1)?.push({ word, argument });
    }
  }
  return commands;
}
