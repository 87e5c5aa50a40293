import { isObject, isString, type RemoteLaunch } from '@mcpctl/core';
import type { ConnectContext } from '../context.ts';
import { Failure } from '../failure.ts';
import { parseJson } from '../parse-json.ts';
import { describeEnding } from '../processes/process-group.ts';
import { runToEnd } from '../processes/run-to-end.ts';
import { describeStartFailure, isStartFailure } from '../processes/spawner.ts';

type HeaderValues = Readonly<Record<string, string>>;

const LIMITS = { timeoutMs: 10_000, maxOutputBytes: 1024 * 1024 };

/** The headers that the server's helper prints. One that fails gives none, and a warning. */
export async function runHeadersHelper(
  { name, headersHelper }: RemoteLaunch,
  context: ConnectContext,
): Promise<HeaderValues> {
  if (!headersHelper) return {};
  try {
    const { ending, output } = await runToEnd({ ...headersHelper, args: [], shell: true }, LIMITS, context);
    if (ending.code !== 0) throw new Failure(`it ${describeEnding(ending)}`);
    return parseHeaders(output);
  } catch (error) {
    context.signal.throwIfAborted();
    if (!(error instanceof Failure || isStartFailure(error))) throw error;
    // Nothing that the helper wrote is quoted: it deals in secrets that we do not know.
    const cause = error instanceof Failure ? error.message : describeStartFailure(error);
    context.onWarning?.(`the headersHelper of "${name}" gave no headers: ${cause}.`);
    return {};
  }
}

function parseHeaders(output: string): HeaderValues {
  const headers = parseJson(output.trim());
  if (headers === undefined) throw new Failure('it did not print JSON');
  if (isObject(headers) && Object.values(headers).every(isString)) return headers as HeaderValues;
  throw new Failure('it did not print an object of strings');
}
