// What the gate's hooks run inside a session. Claude Code sends the event on stdin, and reads our answer from stdout.
import { text } from 'node:stream/consumers';
import { blankControls, holdsFile, splitHolds, DENIED, REJECTED, stringAt, watchedPaths } from '@mcpctl/core';
import { parseFile } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { storeHolds } from '../gate/store-holds.ts';
import { loadEvenIfBroken } from '../load.ts';
import { printJson } from '../terminal/output.ts';
import { heldNames } from '../wording/holds.ts';
import { someOf } from '../wording/phrases.ts';

/** `blockedAtLaunch` names the servers that the session's settings block, which no later answer can free. */
export async function guardHook(host: Context, blockedAtLaunch: readonly string[]): Promise<number> {
  const event = parseFile('argument', 'the event', await text(host.streams().stdin)).value;
  const name = stringAt(event, ['hook_event_name']);
  // The event's folder follows each `cd` of the session's shell, so it counts only where a worktree was just entered.
  const cwd =
    (name === 'PostToolUse' ? undefined : host.env.CLAUDE_PROJECT_DIR) ?? stringAt(event, ['cwd']) ?? host.cwd;
  const context = { ...host, cwd };
  if (name !== 'SessionStart') {
    const { added } = await storeHolds(context);
    if (added.length > 0) printJson(context, [{ systemMessage: notice(heldNames(added)) }]);
    return 0;
  }
  const decision = loadEvenIfBroken(context);
  const { value: local } = holdsFile(decision.snapshot);
  const held = heldNames([REJECTED, DENIED].flatMap((key) => splitHolds(local[key]).held));
  const blocked = [...new Set([...blockedAtLaunch, ...held])];
  printJson(context, [
    {
      systemMessage: blocked.length === 0 ? undefined : notice(blocked),
      hookSpecificOutput: { hookEventName: name, watchPaths: watchedPaths(decision) },
    },
  ]);
  return 0;
}

function notice(names: readonly string[]): string {
  return `mcpctl has blocked these MCP servers: ${blankControls(someOf(names, 8))}. Run \`mcpctl\` in a terminal to review them, then start Claude Code again.`;
}
