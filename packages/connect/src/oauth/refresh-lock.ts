import type { TokenStorage } from '@mcpctl/core';
import { within, type Deadline } from '../deadline.ts';

/**
 * Runs `work` under the server's refresh lock. The wait for the lock ends at the deadline or on an abort. Work that
 * has begun is always awaited, so that the lock is released before the process exits.
 */
export async function underRefreshLock<Result>(
  tokens: TokenStorage,
  wait: { readonly deadline: Deadline; readonly signal: AbortSignal },
  work: () => Promise<Result>,
): Promise<Result> {
  const { result } = await within(wait.deadline, [wait.signal], (waiting) => {
    return new Promise<{ result: Promise<Result> }>((acquired, reject) => {
      const result = tokens.exclusively(async () => {
        // Leaves this turn, so that `result` is set even if the lock was free.
        await Promise.resolve();
        waiting.throwIfAborted();
        acquired({ result });
        return work();
      });
      result.catch(reject);
    });
  });
  return result;
}
