import type { Health, StdioLaunch } from '@mcpctl/core';
import type { ConnectContext } from '../context.ts';
import { startProcessGroup, type ProcessGroup } from '../processes/process-group.ts';
import { describeStartFailure } from '../processes/spawner.ts';

/** Keeps a server running for just as long as it is examined. */
export async function withServerProcess(
  launch: StdioLaunch,
  { platform }: ConnectContext,
  examine: (server: ProcessGroup) => Promise<Health>,
): Promise<Health> {
  let server: ProcessGroup;
  try {
    server = await startProcessGroup(launch, platform);
  } catch (error) {
    return { state: 'failed', detail: describeStartFailure(error) };
  }
  try {
    return await examine(server);
  } finally {
    await server.stop();
  }
}
