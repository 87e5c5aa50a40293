import type { Environment } from '@mcpctl/core';

export const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;
/** A timer set for longer fires at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

const DEFAULT_TIMEOUT_MS = 30_000;

/** How long a server has to connect: the given time, else `MCP_TIMEOUT`, else 30 seconds. */
export function connectTimeoutMs(env: Environment, given?: number): number {
  return Math.min(given ?? positiveInteger(env.MCP_TIMEOUT) ?? DEFAULT_TIMEOUT_MS, LONGEST_TIMER_MS);
}

export function positiveInteger(text: string | undefined): number | undefined {
  const number = Number.parseInt(text ?? '', 10);
  return number > 0 && Number.isFinite(number) ? number : undefined;
}
