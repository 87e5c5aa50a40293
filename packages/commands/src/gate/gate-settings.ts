// The `--settings` that closes the gate. Only the last one counts, so the user's and ours must be one.
import { join } from 'node:path';
import { outputOf } from '@mcpctl/connect/foreground';
import { mistypedKey, namesIn, REJECTED, uncheckedKeys, UserError, type ConfigFile } from '@mcpctl/core';
import { required, withPrivateFolder } from '@mcpctl/store';
import type { Context, Outcome } from '../context.ts';
import { location } from '../wording/places.ts';
import { STATUSES } from '../wording/statuses.ts';

const FILE_NAME = 'gate.json';
/** Well under the 8,191 characters of a Windows `.cmd` command line. */
const LONGEST_INLINE_SETTINGS = 4000;
const CANARY = 'mcpctl-canary';

/** Calls `start` with a `--settings` that holds the user's own and rejects the blocked names. */
export function withGate(
  { env }: Context,
  own: ConfigFile | undefined,
  blocked: readonly string[],
  start: (flag: string) => Promise<Outcome>,
): Promise<Outcome> {
  const merged = withRejections(own, blocked);
  // A file's contents may be secret, and other users can read a command line.
  if ((!own || own.kind === 'argument') && merged.length <= LONGEST_INLINE_SETTINGS) {
    return start(`--settings=${merged}`);
  }
  return withPrivateFolder(env, { [FILE_NAME]: merged }, (folder) => start(`--settings=${join(folder, FILE_NAME)}`));
}

/** Claude Code skips all of `--settings`, silently, for one value that it does not like. That would open the gate. */
export async function checkOwnSettings(context: Context, claude: string, own: ConfigFile): Promise<void> {
  const consequence = ['Claude Code would skip these settings, and the gate with them.'];
  const mistyped = mistypedKey(required(own));
  if (mistyped) {
    const where = location({ file: own, path: mistyped.path });
    throw new UserError(`${where}: "${mistyped.path.join('.')}" must be ${mistyped.expected}.`, consequence);
  }
  const unchecked = uncheckedKeys(own);
  if (unchecked.length > 0 && (await isSkippedBy(context, claude, own))) {
    throw new UserError(
      `${own.path}: Claude Code does not accept a value among these keys: ${unchecked.join(', ')}.`,
      consequence,
    );
  }
}

/** Asks `claude` itself, in a scratch folder, whether a rejection beside these settings holds for a server with no URL. */
function isSkippedBy({ env, platform }: Context, command: string, own: ConfigFile): Promise<boolean> {
  const files = {
    [FILE_NAME]: withRejections(own, [CANARY]),
    '.mcp.json': JSON.stringify({ mcpServers: { [CANARY]: { type: 'http', url: '' } } }),
  };
  return withPrivateFolder(env, files, async (cwd) => {
    const args = [`--settings=${join(cwd, FILE_NAME)}`, 'mcp', 'get', CANARY];
    const output = await outputOf({ command, args, cwd, platform, env: { ...env, CLAUDE_CONFIG_DIR: cwd } });
    return output.includes('Status: ') && !output.includes(STATUSES.rejected.text);
  });
}

function withRejections(own: ConfigFile | undefined, blocked: readonly string[]): string {
  return JSON.stringify({ ...own?.value, [REJECTED]: [...new Set([...namesIn(own?.value[REJECTED]), ...blocked])] });
}
