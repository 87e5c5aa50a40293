import type { Health, StdioLaunch } from '@mcpctl/core';
import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/client';
import type { Context } from '../context.ts';
import { deadlineIn } from '../deadline.ts';
import { describeFailure, quoteEnd } from '../describe-failure.ts';
import { discoveryWait, handshake, type Setback } from '../handshake.ts';
import type { ProcessGroup } from '../processes/process-group.ts';
import { withServerProcess } from './server-process.ts';
import { ServerExit, StdioTransport } from './stdio-transport.ts';

const DISCOVERY_MS = 3000;
const STACK_FRAME = /^[ \t]+at .*$/gm;

export async function probeStdio(server: ProcessGroup, launch: StdioLaunch, context: Context): Promise<Health> {
  const { timeoutMs, signal } = context;
  const deadline = deadlineIn(timeoutMs);
  const greet = (process: ProcessGroup, discoveryMs?: number): Promise<Setback | undefined> =>
    handshake((fail) => new StdioTransport(process, fail), { deadline, signal, discoveryMs });

  let setback = await greet(server, discoveryWait(DISCOVERY_MS, timeoutMs));
  // A server that knows only the new protocol, and started too slowly to be heard the first time.
  if (refusesVersion(setback?.error)) setback = await greet(server, timeoutMs);
  if (setback?.state !== 'failed' || !(setback.error instanceof ServerExit)) return healthOf(setback, server, launch);

  // Some older servers exit on any request that comes before `initialize`.
  await server.stop();
  signal.throwIfAborted();
  return withServerProcess(launch, context, async (again) => healthOf(await greet(again), again, launch));
}

function refusesVersion(error: unknown): boolean {
  return error instanceof ProtocolError && error.code === ProtocolErrorCode.UnsupportedProtocolVersion;
}

function healthOf(setback: Setback | undefined, server: ProcessGroup, { redactions }: StdioLaunch): Health {
  if (!setback) return { state: 'connected' };
  const cause = describeFailure(setback.error, redactions);
  const stderr = quoteEnd(server.stderrTail().replace(STACK_FRAME, ''), redactions);
  return { state: setback.state, detail: stderr ? `${cause}; stderr: ${stderr}` : cause };
}
