// Claude Code skips all of `--settings`, silently, for one value that it does not like. Ours are joined to the user's,
// and would go with them. Our copy of its rules cannot be complete, so we ask Claude Code itself.
import { join } from 'node:path';
import { outputOf } from '@mcpctl/connect/foreground';
import { mistypedKey, withGate, type ConfigFile } from '@mcpctl/core';
import { withPrivateFolder } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { STATUSES } from '../wording/statuses.ts';

const CANARY = 'mcpctl-canary';

/** `unknown` if Claude Code gave no clear answer, as where an allow list hides the server that it was asked about. */
export async function fateOf(
  context: Context,
  claude: string,
  own: ConfigFile,
): Promise<'accepted' | 'skipped' | 'unknown'> {
  if (own.problem ?? mistypedKey(own)) return 'skipped';
  const { env, platform } = context;
  // In a scratch folder, does a rejection beside these settings hold for a server that has no URL?
  const files = {
    'own.json': JSON.stringify(withGate(own.value, { rejected: [CANARY], denied: [] })),
    '.mcp.json': JSON.stringify({ mcpServers: { [CANARY]: { type: 'http', url: '' } } }),
  };
  const output = await withPrivateFolder(env, files, (cwd) => {
    const args = [`--settings=${join(cwd, 'own.json')}`, 'mcp', 'get', CANARY];
    return outputOf({ command: claude, args, cwd, platform, env: { ...env, CLAUDE_CONFIG_DIR: cwd } });
  });
  if (output.includes(`Status: ${STATUSES.rejected.text}`)) return 'accepted';
  return output.includes('Status: ') ? 'skipped' : 'unknown';
}
