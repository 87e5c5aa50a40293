// The one way in which approvals, rejections and trust are stored, from the review and from the shell alike.
import {
  applyEdits,
  asTrusted,
  choiceEdits,
  decide,
  deciding,
  isUserError,
  pinChanges,
  UserError,
  type Choices,
  type Decision,
  type Fact,
  type Server,
} from '@mcpctl/core';
import { keepLocalSettingsOutOfGit, transact } from '@mcpctl/store';
import { warnOf } from '../doctor/finding.ts';
import { FILE_CHECKS } from '../doctor/checks.ts';
import type { Context } from '../context.ts';
import { blockedByPolicy } from '../find-server.ts';
import { load } from '../load.ts';
import { tell, warning } from '../terminal/output.ts';
import { describeFact } from '../wording/facts.ts';
import type { Writes } from '../wording/writes.ts';

export interface ChoicesToSave extends Choices {
  /** Accept approvals that will be heard only once the folder is trusted. */
  readonly mayAwaitTrust?: boolean;
}

export interface Saved extends Writes {
  readonly choices: ChoicesToSave;
  readonly before: Decision;
  readonly after: Decision;
  /** The servers that were not named, and that trust or a blanket approval has let in. */
  readonly alsoApproved: readonly Server[];
}

/** Writes nothing unless every approval would take effect. `choose` may be called again, on newer files. */
export async function saveChoices(context: Context, choose: (decision: Decision) => ChoicesToSave): Promise<Saved> {
  const saved = await transact(context, () => {
    const before = load(context);
    const { snapshot } = before;
    const choices = choose(before);
    const edits = choiceEdits(snapshot, choices);
    const after = decide(applyEdits(snapshot, edits));
    checkEffect(choices, before, choices.mayAwaitTrust ? decide(asTrusted(after.snapshot)) : after);
    const known = new Set([...approvedIn(before), ...(choices.approve ?? [])].map(({ name }) => name));
    const alsoApproved = approvedIn(after).filter(({ name }) => !known.has(name));
    const morePins = { file: snapshot.pins, changes: pinChanges(after.snapshot, alsoApproved, []) };
    return { choices, before, after, alsoApproved, edits: [...edits, morePins] };
  });
  warnOf(context, saved.after, FILE_CHECKS);
  const hasStoredAnswers = saved.written.some(({ path }) => path === saved.before.snapshot.settings.local.path);
  return { ...saved, excludesFile: hasStoredAnswers ? keepOutOfGit(context, saved.before) : undefined };
}

function approvedIn({ projectServers }: Decision): Server[] {
  return projectServers.filter(({ approval }) => approval?.state === 'approved');
}

function checkEffect({ approve = [], approveFuture }: Choices, before: Decision, after: Decision): void {
  const results = new Map(after.projectServers.map((server) => [server.name, server]));
  for (const { name } of approve) {
    const server = results.get(name);
    if (server?.state === 'blocked') throw blockedByPolicy(server);
    if (server?.approval?.state !== 'approved') throw cannotTakeEffect(`approve "${name}"`, server?.facts ?? []);
  }
  if (
    approveFuture &&
    (after.unreadable.length > 0 || deciding(after.blanket).every(({ claim }) => claim !== 'approves-all'))
  ) {
    throw cannotTakeEffect('approve future servers', [...after.unreadable, ...after.blanket]);
  }
  // One rejection covers `a.b` and `a_b`, so lifting it for one lifts it for both.
  const named = new Set(approve.map(({ name }) => name));
  const isFreed = ({ name, approval }: Server): boolean =>
    approval?.state === 'rejected' && !named.has(name) && results.get(name)?.approval?.state !== 'rejected';
  const freed = before.projectServers.find(isFreed);
  if (freed) {
    throw new UserError(
      `That would also lift the rejection of "${freed.name}", whose name Claude Code reads as the same.`,
      deciding(freed.facts).map(describeFact),
    );
  }
}

/** Names the obstacle that must go first. */
function cannotTakeEffect(action: string, facts: readonly Fact[]): UserError {
  const because = (cause: string, details: readonly string[] = []): UserError =>
    new UserError(`Cannot ${action}, because ${cause}. Nothing was written.`, details);
  const holdsDespiteTrust = deciding(facts).some(({ claim }) => claim === 'rejects' || claim === 'unreadable');
  if (!holdsDespiteTrust && facts.some(({ reason }) => reason === 'untrusted-folder')) {
    return because('this folder is not trusted', ['Run `mcpctl trust` first.']);
  }
  const obstacles = facts.filter(({ outcome, reason }) => outcome === 'decided' || reason === 'mistyped-file');
  return obstacles.length > 0
    ? because('of other settings', obstacles.map(describeFact))
    : because('--setting-sources leaves out "local"');
}

/** The answers are stored by now, so a failure here is only a warning. */
function keepOutOfGit(context: Context, { snapshot }: Decision): string | undefined {
  try {
    return keepLocalSettingsOutOfGit(snapshot);
  } catch (error) {
    if (!isUserError(error)) throw error;
    tell(context, [warning(`git may not ignore settings.local.json. ${error.message}`)]);
    return undefined;
  }
}
