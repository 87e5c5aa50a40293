// The one way in which approvals, rejections and trust are stored, from the review and from the shell alike.
import { planChoices, type Choices, type ChoicesPlan, type Decision, type Snapshot } from '@mcpctl/core';
import { isWithin, transact } from '@mcpctl/store';
import { obstacleError } from '#obstacles';
import type { Context } from '../context.ts';
import { FILE_CHECKS } from '../doctor/checks.ts';
import { warnOf } from '../doctor/finding.ts';
import { releaseHoldsAbove } from '../gate/store-holds.ts';
import { load } from '../load.ts';
import { tell, warning, type Line } from '../terminal/output.ts';
import type { Writes } from '../wording/writes.ts';
import { keepOutOfGit } from './keep-out-of-git.ts';

export interface Saved extends Writes, Pick<ChoicesPlan, 'after' | 'alsoApproved'> {
  readonly choices: Choices;
  readonly before: Decision;
}

/** Writes nothing unless every approval would take effect. `choose` may be called again, on newer files. */
export async function saveChoices(context: Context, choose: (decision: Decision) => Choices): Promise<Saved> {
  const saved = await transact(context, () => {
    const before = load(context);
    const choices = choose(before);
    const plan = planChoices(before, choices);
    if (plan.obstacle) throw obstacleError(plan.obstacle);
    return { ...plan, choices, before };
  });
  const { snapshot } = saved.before;
  await releaseHoldsAbove(context, saved.after.snapshot);
  warnOf(context, saved.after, FILE_CHECKS);
  tell(context, subfolderWarning(saved.choices, snapshot));
  const hasStoredAnswers = saved.written.some(({ path }) => path === snapshot.settings.local.path);
  return { ...saved, excludesFile: hasStoredAnswers ? await keepOutOfGit(context, snapshot) : undefined };
}

/** Claude Code takes servers from the folders above the working one, but shared settings from that one alone. */
function subfolderWarning({ scope, approve = [], reject = [] }: Choices, { folders }: Snapshot): Line[] {
  if (scope !== 'project' || [...approve, ...reject].every(({ file }) => isWithin(folders.cwd, file.path))) return [];
  return [
    warning(`this answer counts only where Claude Code starts in ${folders.cwd}, and not in the folders above it.`),
  ];
}
