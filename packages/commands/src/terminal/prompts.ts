import type * as Dialog from '@mcpctl/dialog';
import type { Host } from '../context.ts';
import { Interruption } from './interruption.ts';
import { usesColor } from './output.ts';

export function isInteractive(host: Host): boolean {
  return host.isTerminal('stdin') && (host.isTerminal('stdout') || host.isTerminal('stderr'));
}

/** Loads the dialog package, which takes longer than any whole command without it. Ctrl-C ends the command. */
export async function prompt<Result>(
  host: Host,
  ask: (dialog: typeof Dialog, terminal: Dialog.Terminal) => Promise<Result | 'interrupted'>,
): Promise<Result> {
  const stream = host.isTerminal('stdout') ? 'stdout' : 'stderr';
  const streams = host.streams();
  const result = await ask(await import('@mcpctl/dialog'), {
    stdin: streams.stdin,
    stdout: streams[stream],
    color: usesColor(host, stream),
  });
  if (result === 'interrupted') throw new Interruption();
  return result;
}

/** Asks a question with two answers, of which `no` is focused. */
export function agreesTo(host: Host, question: Parameters<typeof Dialog.confirm>[0]): Promise<boolean> {
  return prompt(host, ({ confirm }, terminal) => confirm(question, terminal));
}
