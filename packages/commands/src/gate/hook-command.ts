import { shellWord, type Folders } from '@mcpctl/core';
import type { Host } from '../context.ts';

/** Each makes Node or Bun load other code, or stop. */
const RUNTIME_VARIABLES = ['NODE_OPTIONS', 'NODE_PATH', 'OPENSSL_CONF', 'BUN_OPTIONS', 'BUN_BE_BUN'];

/**
 * The shell command of our hooks. Claude Code runs hooks with the repository's `env`, which must neither run its code
 * inside mcpctl nor point mcpctl at other pins.
 */
export function hookCommand(
  { self, home, env, platform }: Host,
  { config }: Folders,
  announced: readonly string[],
): string {
  const own = {
    [platform === 'win32' ? 'USERPROFILE' : 'HOME']: home,
    CLAUDE_CONFIG_DIR: env.CLAUDE_CONFIG_DIR ? config : '',
  };
  const assignments = Object.entries(own).map(([name, value]) => `${name}=${shellWord(value)}`);
  const words = [...self, 'guard', 'hook', '--', ...announced].map(shellWord);
  return `unset ${RUNTIME_VARIABLES.join(' ')}; ${[...assignments, ...words].join(' ')}`;
}
