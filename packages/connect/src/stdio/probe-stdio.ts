import type { Health, StdioLaunch } from '@mcpctl/core';
import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/client';
import type { ConnectContext } from '../context.ts';
import { deadlineIn } from '../deadline.ts';
import { quoteEnd } from '../describe-failure.ts';
import { discoveryWait, handshake, type Handshake } from '../handshake.ts';
import { healthOf } from '../health.ts';
import { parseMessage } from '../messages.ts';
import { withServerProcess, type ServerProcess } from './server-process.ts';
import { ServerExit, StdioTransport } from './stdio-transport.ts';

const DISCOVERY_MS = 3000;
const STACK_FRAME = /^[ \t]+at .*$/gm;

export async function probeStdio(server: ServerProcess, launch: StdioLaunch, context: ConnectContext): Promise<Health> {
  const { timeoutMs, signal } = context;
  const deadline = deadlineIn(timeoutMs);
  const greet = (process: ServerProcess, discoveryMs?: number): Promise<Handshake> =>
    handshake((fail) => new StdioTransport(process, fail), { deadline, discoveryMs }, context);

  let result = await greet(server, discoveryWait(DISCOVERY_MS, timeoutMs));
  // A server that knows only the new protocol, and started too slowly to be heard the first time.
  if (refusesVersion(result.error?.cause)) result = await greet(server, timeoutMs);
  if (result.state !== 'failed' || !(result.error instanceof ServerExit)) return withLogs(result, server, launch);

  // Some older servers exit on any request that comes before `initialize`.
  await server.stop();
  signal.throwIfAborted();
  return withServerProcess(launch, context, async (again) => withLogs(await greet(again), again, launch));
}

function refusesVersion(error: unknown): boolean {
  return error instanceof ProtocolError && error.code === ProtocolErrorCode.UnsupportedProtocolVersion;
}

function withLogs(result: Handshake, server: ServerProcess, launch: StdioLaunch): Promise<Health> {
  const logs = {
    // Once it has connected, the end of stdout is most likely a piece of a long message.
    stdout: result.state === 'failed' ? strayLines(server.stdoutTail()) : '',
    stderr: result.error ? server.stderrTail() : '',
  };
  const quotes = Object.entries(logs).flatMap(([stream, text]) => {
    const quote = text && quoteEnd(text.replace(STACK_FRAME, ''), launch.redactions);
    return quote ? [`${stream}: ${quote}`] : [];
  });
  return healthOf(result, launch, quotes);
}

function strayLines(stdout: string): string {
  const lines = stdout.split('\n');
  return lines.filter((line) => !parseMessage(line)).join('\n');
}
