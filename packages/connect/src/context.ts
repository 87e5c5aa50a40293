import type { Environment } from '@mcpctl/core';
import { LONGEST_TIMER_MS, positiveInteger } from './limits.ts';

export interface ConnectOptions {
  /** The source of the time limit and of the proxy and TLS settings. */
  readonly env: Environment;
  readonly platform: NodeJS.Platform;
  /** How long a server has to connect. Default: `MCP_TIMEOUT`, else 30000. */
  readonly timeoutMs?: number;
  /** Whether to read every page of tools, and give them in the result. Default: only the first page is read. */
  readonly readsTools?: boolean;
  readonly signal: AbortSignal;
  readonly onWarning?: (message: string) => void;
}

/** What every contact with a server needs to know. */
export interface ConnectContext extends ConnectOptions {
  readonly timeoutMs: number;
}

const DEFAULT_TIMEOUT_MS = 30_000;

export function contextFrom<Options extends ConnectOptions>(options: Options): Options & ConnectContext {
  const timeoutMs = options.timeoutMs ?? positiveInteger(options.env.MCP_TIMEOUT) ?? DEFAULT_TIMEOUT_MS;
  return { ...options, timeoutMs: Math.min(timeoutMs, LONGEST_TIMER_MS) };
}
