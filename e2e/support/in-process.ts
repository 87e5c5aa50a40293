import { main } from '@mcpctl/cli';
import { MCPCTL } from './build-under-test.ts';
import type { Result, RunOptions, Sandbox } from './sandbox.ts';

/** Runs a command line without the bin, for what only the bin decides: the platform and the managed folder. */
export async function runInProcess(
  sandbox: Sandbox,
  args: string[],
  options: RunOptions & { platform?: NodeJS.Platform; uid?: number; self?: string[] } = {},
): Promise<Result> {
  const output = { stdout: '', stderr: '' };
  const exit = await main(args, {
    cwd: sandbox.path(options.cwd ?? 'project'),
    home: sandbox.env.HOME,
    env: { ...sandbox.env, ...options.env },
    platform: options.platform ?? process.platform,
    managedFolder: sandbox.path('managed'),
    self: options.self ?? MCPCTL,
    uid: options.uid ?? process.getuid?.(),
    write: (stream, text) => void (output[stream] += text),
    isTerminal: () => false,
    streams: () => process,
    onSignal: () => () => {},
  });
  return { exit, ...output };
}
