import type { TokenStorage } from '@mcpctl/core';

/**
 * Runs `work` under the server's refresh lock. An abort ends the wait for the lock, but work that has begun is awaited,
 * so that the lock is released before the process exits.
 */
export function underRefreshLock<Result>(
  tokens: TokenStorage,
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const giveUp = (): void => reject(signal.reason);
    signal.addEventListener('abort', giveUp);
    const begin = async (): Promise<Result> => {
      signal.throwIfAborted();
      signal.removeEventListener('abort', giveUp);
      return work();
    };
    tokens.exclusively(begin).then(resolve, reject);
  });
}
