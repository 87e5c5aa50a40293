import { isObject, isString, type HeadersHelper, type RemoteLaunch } from '@mcpctl/core';
import type { ConnectContext } from '../context.ts';
import { deadlineIn, within } from '../deadline.ts';
import { Failure } from '../failure.ts';
import { describeEnding, startProcessGroup, type ProcessGroup } from '../processes/process-group.ts';
import { describeStartFailure, isStartFailure } from '../processes/spawner.ts';

type HeaderValues = Readonly<Record<string, string>>;

const TIMEOUT_MS = 10_000;
const MAX_OUTPUT_BYTES = 1024 * 1024;

/** The headers that the server's helper prints. One that fails gives none, and a warning. */
export async function runHeadersHelper(
  { name, headersHelper }: RemoteLaunch,
  context: ConnectContext,
): Promise<HeaderValues> {
  if (!headersHelper) return {};
  try {
    return parseHeaders(await outputOf(headersHelper, context));
  } catch (error) {
    context.signal.throwIfAborted();
    if (!(error instanceof Failure || isStartFailure(error))) throw error;
    // Nothing that the helper wrote is quoted: it deals in secrets that we do not know.
    const cause = error instanceof Failure ? error.message : describeStartFailure(error);
    context.onWarning?.(`the headersHelper of "${name}" gave no headers: ${cause}.`);
    return {};
  }
}

async function outputOf(helper: HeadersHelper, { platform, signal }: ConnectContext): Promise<string> {
  const running = await startProcessGroup({ ...helper, args: [], shell: true }, platform);
  try {
    return await within(deadlineIn(TIMEOUT_MS), [signal], () => readOutput(running));
  } finally {
    await running.stop();
  }
}

function readOutput({ stdin, stdout, ended }: ProcessGroup): Promise<string> {
  stdin.end();
  return new Promise((resolve, reject) => {
    let output = '';
    stdout.setEncoding('utf8').on('data', (text: string) => {
      if (output.length > MAX_OUTPUT_BYTES) reject(new Failure('it printed more than 1 MiB'));
      else output += text;
    });
    void ended.then((ending) =>
      ending.code === 0 ? resolve(output) : reject(new Failure(`it ${describeEnding(ending)}`)),
    );
  });
}

function parseHeaders(output: string): HeaderValues {
  let headers: unknown;
  try {
    headers = JSON.parse(output.trim());
  } catch {
    throw new Failure('it did not print JSON');
  }
  if (isObject(headers) && Object.values(headers).every(isString)) return headers as HeaderValues;
  throw new Failure('it did not print an object of strings');
}
