// Asks npm which versions a spec matches. It fetches no package and runs none.
import { join } from 'node:path';
import { stringAt } from '@mcpctl/core';
import pLimit from 'p-limit';
import { contextFrom, type ConnectOptions } from './context.ts';
import { Timeout } from './deadline.ts';
import { Failure } from './failure.ts';
import { MAX_MESSAGE_BYTES } from './limits.ts';
import { parseJson } from './parse-json.ts';
import { describeEnding } from './processes/process-group.ts';
import { runToEnd, type Finished } from './processes/run-to-end.ts';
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
  const limit = pLimit(AT_ONCE);
  const answers = specs.map((spec) => limit(async () => ({ spec, ...(await view(spec, options)) })));
  await Promise.allSettled(answers);
  return Promise.all(answers);
}

async function view(spec: string, options: NpmOptions): Promise<Omit<NpmAnswer, 'spec'>> {
  const { command, cwd, env, signal, timeoutMs } = contextFrom(options);
  // From the user's cache, npm would give an old answer when the registry is out of reach.
  const args = ['view', ...FLAGS, `--cache=${join(cwd, 'cache')}`, '--', spec, ...FIELDS];
  const limits = { timeoutMs, maxOutputBytes: MAX_MESSAGE_BYTES };
  try {
    return answerOf(await runToEnd({ command, args, env, cwd }, limits, options));
  } catch (error) {
    if (error instanceof Timeout) return { failure: `npm gave ${error.message}` };
    if (error instanceof Failure) return { failure: `npm was stopped: ${error.message}` };
    if (signal.aborted || !isStartFailure(error)) throw error;
    return { failure: `npm did not start: ${describeStartFailure(error)}` };
  }
}

function answerOf({ ending, output }: Finished): Omit<NpmAnswer, 'spec'> {
  const printed = parseJson(output);
  if (ending.code === 0) return { matches: printed };
  const summary = stringAt(printed, ['error', 'summary'])?.split('\n')[0];
  return { failure: summary ? `npm says: ${summary}` : `npm ${describeEnding(ending)}` };
}
