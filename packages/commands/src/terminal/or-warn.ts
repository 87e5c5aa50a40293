import { isUserError } from '@mcpctl/core';
import type { Host } from '../context.ts';
import { tell, warning } from './output.ts';

/** For a step that the command can do without. `consequence` is a sentence that starts in lower case. */
export async function orWarn<Result>(
  host: Host,
  consequence: string,
  step: () => Result | Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await step();
  } catch (error) {
    if (!isUserError(error)) throw error;
    tell(host, [warning(`${consequence} ${error.message}`)]);
    return undefined;
  }
}
