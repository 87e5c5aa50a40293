import type { Health, StdioLaunch } from '@mcpctl/core';
import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/client';
import type { ConnectContext } from '../context.ts';
import { deadlineIn } from '../deadline.ts';
import { describeFailure, quoteEnd } from '../describe-failure.ts';
import { discoveryWait, handshake, type FailedHandshake } from '../handshake.ts';
import type { ProcessGroup } from '../processes/process-group.ts';
import { withServerProcess } from './server-process.ts';
import { ServerExit, StdioTransport } from './stdio-transport.ts';

const DISCOVERY_MS = 3000;
const STACK_FRAME = /^[ \t]+at .*$/gm;

export async function probeStdio(server: ProcessGroup, launch: StdioLaunch, context: ConnectContext): Promise<Health> {
  const { timeoutMs, signal } = context;
  const deadline = deadlineIn(timeoutMs);
  const greet = (process: ProcessGroup, discoveryMs?: number): Promise<FailedHandshake | undefined> =>
    handshake((fail) => new StdioTransport(process, fail), { deadline, signal, discoveryMs });

  let failed = await greet(server, discoveryWait(DISCOVERY_MS, timeoutMs));
  // A server that knows only the new protocol, and started too slowly to be heard the first time.
  if (refusesVersion(failed?.error)) failed = await greet(server, timeoutMs);
  if (failed?.state !== 'failed' || !(failed.error instanceof ServerExit)) return healthOf(failed, server, launch);

  // Some older servers exit on any request that comes before `initialize`.
  await server.stop();
  signal.throwIfAborted();
  return withServerProcess(launch, context, async (again) => healthOf(await greet(again), again, launch));
}

function refusesVersion(error: unknown): boolean {
  return error instanceof ProtocolError && error.code === ProtocolErrorCode.UnsupportedProtocolVersion;
}

function healthOf(failed: FailedHandshake | undefined, server: ProcessGroup, { redactions }: StdioLaunch): Health {
  if (!failed) return { state: 'connected' };
  const cause = describeFailure(failed.error, redactions);
  const stderr = quoteEnd(server.stderrTail().replace(STACK_FRAME, ''), redactions);
  return { state: failed.state, detail: stderr ? `${cause}; stderr: ${stderr}` : cause };
}
