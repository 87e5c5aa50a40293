// Asks npm which versions a spec matches. It fetches no package and runs none.
import { join } from 'node:path';
import { stringAt } from '@mcpctl/core';
import pLimit from 'p-limit';
import { contextFrom, type ConnectOptions } from './context.ts';
import { deadlineIn, Timeout, within, type Deadline } from './deadline.ts';
import { MAX_MESSAGE_BYTES } from './limits.ts';
import { describeEnding, startProcessGroup, type ProcessGroup } from './processes/process-group.ts';
import { describeStartFailure, isStartFailure } from './processes/spawner.ts';

export interface NpmOptions extends ConnectOptions {
  /** An absolute path. */
  readonly command: string;
  /** A scratch folder. */
  readonly cwd: string;
}

export interface NpmAnswer {
  readonly spec: string;
  /** An object for each matching version, as `npm view` prints it. */
  readonly matches?: unknown;
  readonly failure?: string;
}

const AT_ONCE = 8;
/** With fewer than two fields present, npm would print bare values. */
const FIELDS = ['name', 'version', 'deprecated', 'dist-tags.latest'];
const FLAGS = ['--json', '--workspaces=false', '--update-notifier=false', '--fetch-retries=0'];

/** Settles only when every process that it started is gone. After an abort it rejects with the signal's reason. */
export async function askNpm(specs: readonly string[], options: NpmOptions): Promise<NpmAnswer[]> {
  const { timeoutMs } = contextFrom(options);
  const limit = pLimit(AT_ONCE);
  const answers = specs.map((spec) =>
    limit(async () => ({ spec, ...(await view(spec, options, deadlineIn(timeoutMs))) })),
  );
  await Promise.allSettled(answers);
  return Promise.all(answers);
}

async function view(spec: string, options: NpmOptions, deadline: Deadline): Promise<Omit<NpmAnswer, 'spec'>> {
  const { command, cwd, env, platform, signal } = options;
  signal.throwIfAborted();
  // From the user's cache, npm would give an old answer when the registry is out of reach.
  const args = ['view', ...FLAGS, `--cache=${join(cwd, 'cache')}`, '--', spec, ...FIELDS];
  let npm: ProcessGroup | undefined;
  try {
    const running = (npm = await startProcessGroup({ command, args, env, cwd }, platform));
    return await within(deadline, [signal], () => answerOf(running));
  } catch (error) {
    if (error instanceof Timeout) return { failure: `npm gave ${error.message}` };
    if (signal.aborted || !isStartFailure(error)) throw error;
    return { failure: `npm did not start: ${describeStartFailure(error)}` };
  } finally {
    await npm?.stop();
  }
}

async function answerOf({ stdin, stdout, ended }: ProcessGroup): Promise<Omit<NpmAnswer, 'spec'>> {
  stdin.end();
  let output = '';
  stdout.setEncoding('utf8').on('data', (text: string) => {
    if (output.length <= MAX_MESSAGE_BYTES) output += text;
  });
  const ending = await ended;
  const printed = parsed(output);
  if (ending.code === 0) return { matches: printed };
  const summary = stringAt(printed, ['error', 'summary'])?.split('\n')[0];
  return { failure: summary ? `npm says: ${summary}` : `npm ${describeEnding(ending)}` };
}

function parsed(output: string): unknown {
  try {
    return JSON.parse(output);
  } catch {
    return undefined;
  }
}
