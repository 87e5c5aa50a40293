import type { Health, StdioLaunch } from '@mcpctl/core';
import type { ConnectContext } from '../context.ts';
import { startProcessGroup, type ProcessGroup } from '../processes/process-group.ts';
import { describeStartFailure, isStartFailure } from '../processes/spawner.ts';
import { keepTail } from '../processes/stream-tail.ts';

export interface ServerProcess extends ProcessGroup {
  readonly stdoutTail: () => string;
}

/** Keeps a server running for just as long as it is examined. */
export async function withServerProcess(
  launch: StdioLaunch,
  { platform }: ConnectContext,
  examine: (server: ServerProcess) => Promise<Health>,
): Promise<Health> {
  let server: ProcessGroup;
  try {
    server = await startProcessGroup(launch, platform);
  } catch (error) {
    if (!isStartFailure(error)) throw error;
    const remedy = /^(?:http|ws)s?:\/\//i.test(launch.command) ? '; it is a URL, which needs a remote transport' : '';
    return { state: 'failed', detail: describeStartFailure(error) + remedy };
  }
  try {
    return await examine({ ...server, stdoutTail: keepTail(server.stdout) });
  } finally {
    await server.stop();
  }
}
