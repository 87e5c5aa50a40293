import type { Health, Launch } from '@mcpctl/core';
import { describeFailure } from './describe-failure.ts';
import type { Handshake } from './handshake.ts';

/** `logs` are added to a failure as they are. */
export async function healthOf(
  result: Handshake,
  server: Pick<Launch, 'name' | 'redactions'>,
  logs: readonly string[] = [],
): Promise<Health> {
  if (result.error) {
    return { state: result.state, detail: [describeFailure(result.error, server.redactions), ...logs].join('; ') };
  }
  const { state, toolCount, listed } = result;
  if (!listed) return { state, toolCount };
  const { judgeTools } = await import('./tools/judge-tools.ts');
  return { state, toolCount, tools: judgeTools(listed, server) };
}
