// What the gate's hooks run inside a session. Claude Code sends the event on stdin, and reads our answer from stdout.
import { text } from 'node:stream/consumers';
import { DENIED, REJECTED, splitHolds, stringAt, watchedPaths, type Decision } from '@mcpctl/core';
import { parseFile, touchSettings } from '@mcpctl/store';
import { keepOutOfGit } from '../approval/keep-out-of-git.ts';
import type { Context } from '../context.ts';
import { storeHolds } from '../gate/store-holds.ts';
import { loadEvenIfBroken } from '../load.ts';
import { printJson } from '../terminal/output.ts';
import { blockedNotice, heldNames } from '../wording/holds.ts';

/** `blockedAtLaunch` names the servers that the session's settings block, which no later answer can free. */
export async function guardHook(context: Context, blockedAtLaunch: readonly string[]): Promise<number> {
  const event = parseFile('argument', 'the event', await text(context.streams().stdin)).value;
  const [name, cwd = context.cwd, changed] = ['hook_event_name', 'cwd', 'file_path'].map((key) =>
    stringAt(event, [key]),
  );
  const launched = loadEvenIfBroken({ ...context, cwd: context.env.CLAUDE_PROJECT_DIR ?? cwd });
  const worktree = enteredWorktree({ ...context, cwd }, launched);
  const decisions = worktree ? [launched, worktree] : [launched];
  const holdIn = async ({ snapshot }: Decision): Promise<string[]> =>
    heldNames((await storeHolds({ ...context, cwd: snapshot.folders.cwd })).added);
  // A session does not watch the settings of a worktree that it enters, and `PostToolUse` cannot ask it to watch
  // anything. Touching this file has it read the holds there, and brings us a `FileChanged`, which can.
  const watchedSettings = launched.snapshot.settings.local.path;

  const blocked = name === 'SessionStart' ? [...blockedAtLaunch, ...decisions.flatMap(serversOnHold)] : [];
  if (name !== 'SessionStart' && changed !== watchedSettings) {
    if (worktree) {
      blocked.push(...(await holdIn(worktree)));
      touchSettings(watchedSettings);
      if (!launched.snapshot.settings.local.exists) await keepOutOfGit(context, launched.snapshot);
    }
    if (name === 'FileChanged') blocked.push(...(await holdIn(launched)));
  }
  const watchPaths = [...new Set([...decisions.flatMap(watchedPaths), watchedSettings])];
  printJson(context, [
    {
      systemMessage: blocked.length === 0 ? undefined : blockedNotice([...new Set(blocked)]),
      hookSpecificOutput: name === 'PostToolUse' ? undefined : { hookEventName: name, watchPaths },
    },
  ]);
  return 0;
}

/** The event's folder follows each `cd` of the session's shell, so it counts only in another worktree of the project. */
function enteredWorktree(context: Context, { snapshot: { folders } }: Decision): Decision | undefined {
  if (context.cwd === folders.cwd) return undefined;
  const { project, checkout } = loadEvenIfBroken(context).snapshot.folders;
  const isEntered = checkout !== undefined && project === folders.project && checkout !== folders.checkout;
  return isEntered ? loadEvenIfBroken({ ...context, cwd: checkout }) : undefined;
}

function serversOnHold({ snapshot: { settings }, repositoryServers }: Decision): string[] {
  const rejected = new Set(repositoryServers.flatMap(({ name, state }) => (state === 'rejected' ? [name] : [])));
  return [settings.local, settings.nearLocal]
    .flatMap((file) => [REJECTED, DENIED].flatMap((key) => heldNames(splitHolds(file?.value[key]).held)))
    .filter((name) => !rejected.has(name));
}
