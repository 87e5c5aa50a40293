import {
  hasHolds,
  isSkippedByClaudeCode,
  planHolds,
  releaseEdit,
  UserError,
  type GateOptions,
  type HoldsPlan,
  type Snapshot,
} from '@mcpctl/core';
import { noteHeldFileEdit, transact } from '@mcpctl/store';
import { keepOutOfGit } from '../approval/keep-out-of-git.ts';
import type { Context } from '../context.ts';
import { loadEvenIfBroken } from '../load.ts';
import { orWarn } from '../terminal/or-warn.ts';

/** Holds what the gate would block in the working folder, and releases the rest. It throws unless the holds will count. */
export async function storeHolds(
  context: Context,
  options: GateOptions = {},
): Promise<HoldsPlan & { snapshot: Snapshot }> {
  const stored = await transact(context, () => {
    const decision = loadEvenIfBroken(context);
    const plan = planHolds(decision, options);
    const { file } = plan.edit;
    if (plan.policy.rejected.length + plan.policy.denied.length > 0 && isSkippedByClaudeCode(file)) {
      throw new UserError(`Cannot hold any server, because Claude Code skips ${file.path}.`, [
        '`mcpctl doctor` says why.',
      ]);
    }
    return { ...plan, snapshot: decision.snapshot, edits: [plan.edit] };
  });
  if (stored.added.length > 0) {
    await keepOutOfGit(context, stored.snapshot);
    await orWarn(context, '`mcpctl guard uninstall` may not find these holds.', () =>
      transact(context, () => ({ edits: [noteHeldFileEdit(context, stored.edit.file.path)] })),
    );
  }
  return stored;
}

/** Claude Code also obeys the main checkout's holds here. They protect that folder, so it alone decides which may go. */
export async function releaseHoldsAbove(context: Context, { settings, folders }: Snapshot): Promise<void> {
  if (!settings.nearLocal || !hasHolds(settings.local)) return;
  const there = { ...context, cwd: folders.local };
  await orWarn(context, 'some servers may stay held.', () =>
    transact(there, () => ({ edits: [releaseEdit(loadEvenIfBroken(there))] })),
  );
}
