// The one way in which approvals, rejections and trust are stored, from the review and from the shell alike.
import {
  applyEdits,
  asTrusted,
  choiceEdits,
  decide,
  deciding,
  isUserError,
  pinChanges,
  unpinned,
  UserError,
  type Choices,
  type Decision,
  type Fact,
  type Server,
} from '@mcpctl/core';
import { keepLocalSettingsOutOfGit, transact } from '@mcpctl/store';
import { warnOf } from './checks/finding.ts';
import { FILE_CHECKS } from './checks/index.ts';
import type { Context } from './context.ts';
import { blockedByPolicy } from './find-server.ts';
import { load } from './load.ts';
import { tell, warning } from './output.ts';
import { describeFact } from './wording/facts.ts';
import type { Writes } from './wording/writes.ts';

export interface ChoicesToSave extends Choices {
  /** Accept approvals that will be heard only once the folder is trusted. */
  readonly mayAwaitTrust?: boolean;
}

export interface Saved extends Writes {
  readonly choices: ChoicesToSave;
  readonly before: Decision;
  readonly after: Decision;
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
    // Trust and a blanket approval may let in servers that were not named.
    const wasUnpinned = new Set(unpinned(before).map(({ name }) => name));
    const letIn = unpinned(after).filter(({ name }) => !wasUnpinned.has(name));
    return {
      choices,
      before,
      after,
      edits: [...edits, { file: snapshot.pins, changes: pinChanges(after.snapshot, letIn, []) }],
    };
  });
  warnOf(context, saved.after, FILE_CHECKS);
  const hasStoredAnswers = saved.written.some(({ path }) => path === saved.before.snapshot.settings.local.path);
  return { ...saved, excludesFile: hasStoredAnswers ? keepOutOfGit(context, saved.before) : undefined };
}

function checkEffect({ approve = [], approveFuture }: Choices, before: Decision, after: Decision): void {
  const results = new Map(after.projectServers.map((server) => [server.name, server]));
  for (const { name } of approve) {
    const server = results.get(name);
    if (server?.state === 'blocked') throw blockedByPolicy(server);
    if (server?.approval?.state !== 'approved') throw overruled(`approve "${name}"`, server?.facts ?? []);
  }
  if (
    approveFuture &&
    (after.doubts.length > 0 || deciding(after.blanket).every(({ claim }) => claim !== 'approves-all'))
  ) {
    throw overruled('approve future servers', [...after.doubts, ...after.blanket]);
  }
  // One rejection covers `a.b` and `a_b`, so lifting it for one lifts it for both.
  const named = new Set(approve.map(({ name }) => name));
  const isFreed = ({ name, approval }: Server): boolean =>
    approval?.state === 'rejected' && !named.has(name) && results.get(name)?.approval?.state !== 'rejected';
  const freed = before.projectServers.find(isFreed);
  if (freed)
    throw new UserError(
      `That would also lift the rejection of "${freed.name}", whose name Claude Code reads as the same.`,
      deciding(freed.facts).map(describeFact),
    );
}

function overruled(action: string, facts: readonly Fact[]): UserError {
  const obstacles =
    deciding(facts).length > 0 ? deciding(facts) : facts.filter(({ reason }) => reason === 'mistyped-file');
  if (obstacles.length > 0)
    return new UserError(
      `Cannot ${action}, because of other settings. Nothing was written.`,
      obstacles.map(describeFact),
    );
  if (facts.some(({ reason }) => reason === 'untrusted-folder')) {
    return new UserError(`Cannot ${action}, because this folder is not trusted. Nothing was written.`, [
      'Run `mcpctl trust` first.',
    ]);
  }
  return new UserError(`Cannot ${action} while --setting-sources leaves out "local". Nothing was written.`);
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
