import type { Environment } from '@mcpctl/core';

/** What every contact with a server needs to know. */
export interface Context {
  /** The source of the proxy settings. */
  readonly env: Environment;
  readonly platform: NodeJS.Platform;
  /** The limit for connecting. */
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
  readonly onWarning?: (message: string) => void;
}
