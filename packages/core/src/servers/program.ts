import type { StdioEntry } from './entry.ts';

/** The program without its folder or extension, and its arguments, looking past Windows' `cmd /c`. */
export function programOf({ command, args }: Pick<StdioEntry, 'command' | 'args'>): {
  program: string;
  args: readonly string[];
} {
  let [program, start] = [bareName(command), 0];
  while (program === 'cmd' && /^\/c$/i.test(args[start] ?? '') && args[start + 1]) {
    program = bareName(args[start + 1] ?? '');
    start += 2;
  }
  return { program, args: args.slice(start) };
}

export function bareName(command: string): string {
  return command
    .slice(Math.max(command.lastIndexOf('/'), command.lastIndexOf('\\')) + 1)
    .replace(/\.(?:exe|cmd)$/i, '');
}
