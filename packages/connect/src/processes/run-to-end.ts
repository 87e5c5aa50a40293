import type { ConnectOptions } from '../context.ts';
import { deadlineIn, within } from '../deadline.ts';
import { Failure } from '../failure.ts';
import { startProcessGroup, type Ending, type ProcessGroup, type Program } from './process-group.ts';

interface Limits {
  readonly timeoutMs: number;
  readonly maxOutputBytes: number;
}

export interface Finished {
  readonly ending: Ending;
  readonly output: string;
}

/** Runs a program with no input, and leaves none of its processes behind. Passing a limit is a `Failure`. */
export async function runToEnd(
  program: Program,
  { timeoutMs, maxOutputBytes }: Limits,
  { platform, signal }: ConnectOptions,
): Promise<Finished> {
  signal.throwIfAborted();
  const running = await startProcessGroup(program, platform);
  try {
    return await within(deadlineIn(timeoutMs), [signal], () => readOutput(running, maxOutputBytes));
  } finally {
    await running.stop();
  }
}

function readOutput({ stdin, stdout, ended }: ProcessGroup, maxBytes: number): Promise<Finished> {
  stdin.end();
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    stdout.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > maxBytes) reject(new Failure(`it printed more than ${maxBytes / 2 ** 20} MiB`));
      else chunks.push(chunk);
    });
    void ended.then((ending) => resolve({ ending, output: Buffer.concat(chunks).toString() }));
  });
}
