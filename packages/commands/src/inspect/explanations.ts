// Why each server is in its state. `explain` prints this for one project, and `audit` for all.
import {
  decideAsClaudeCode,
  deciding,
  isApprovedByPin,
  looseName,
  namesIn,
  REJECTED,
  SCOPES,
  splitHolds,
  unconfirmed,
  type Approver,
  type Decision,
  type Definition,
  type Fact,
  type InvalidDefinition,
  type Place,
  type Server,
} from '@mcpctl/core';
import { shownEntry } from '../wording/entries.ts';
import { factText } from '../wording/facts.ts';
import { nextStep } from '../wording/next-step.ts';
import { commandFor } from '../wording/phrases.ts';
import { changesOf } from '../wording/pins.ts';
import { location, locationJson } from '../wording/places.ts';
import { VERDICTS, type Verdict } from '../wording/verdicts.ts';

type Subject = Server | InvalidDefinition;

export interface Explanation {
  /** The definition that wins the name, or would if it were valid. */
  readonly subject: Subject;
  readonly server?: Server;
  readonly verdict: Verdict;
  /** The reason where no key in a file gives one. */
  readonly summary?: string;
  readonly facts: readonly Fact[];
  readonly others: readonly Subject[];
  /** Who approves it, where the user has not confirmed that. */
  readonly approver?: Approver;
  /** Rejections in the settings of a folder above, which Claude Code does not read from this one. */
  readonly unread: readonly Place[];
  readonly inClaudeCode?: string;
  readonly next?: string;
}

/** In the order of `list`, then those that it leaves out. */
export function explanationsOf(
  decision: Decision,
  isWanted: (definition: Subject) => boolean = () => true,
): Explanation[] {
  const groups = [...definitionsByName(decision).values()].filter((definitions) => definitions.some(isWanted));
  if (groups.length === 0) return [];
  const seenByClaude = new Map(
    decideAsClaudeCode(decision.snapshot).servers.map((server) => [groupOf(server), server]),
  );
  const approvers = unconfirmed(
    decision,
    groups.flat().filter((each): each is Server => each.entry !== undefined),
  );
  return groups.flatMap((definitions): Explanation[] => {
    const subject =
      definitions.findLast((each) => each.entry && decision.hiddenBy(each)?.name !== each.name) ?? definitions.at(-1);
    if (!subject) return [];
    const others = definitions.filter((each) => each !== subject).reverse();
    if (subject.entry) {
      return [
        { ...explanationOf(subject, decision, seenByClaude.get(groupOf(subject)), approvers.get(subject)), others },
      ];
    }
    const next = `Correct the entry at ${location(subject)}.`;
    return [{ subject, others, verdict: VERDICTS.invalid, summary: subject.problem, facts: [], unread: [], next }];
  });
}

export function explanationJson(explanation: Explanation, decision: Decision): object {
  const { subject, server, verdict, summary, facts, others, approver, unread, inClaudeCode, next } = explanation;
  const where = (definition: Definition): object => ({ scope: definition.scope, ...locationJson(definition) });
  const changes = server && changesOf(server, decision);
  return {
    name: subject.name,
    state: verdict.state,
    pinned: server?.approval?.isPinned,
    ...where(subject),
    entry: server && shownEntry(server, 'audit'),
    summary,
    facts: facts.map((fact) => {
      const { claim, reason, path } = fact;
      const outcome = fact.outcome === 'ignored' ? 'unheard' : fact.outcome;
      return { outcome, claim, reason, ...locationJson(fact), key: path.at(-1), text: factText(fact) };
    }),
    hides: others.map(where),
    changes: changes?.fields,
    changedFiles: changes?.diffs.length ? changes.diffs : undefined,
    approvedByRepository: approver === 'repository' || undefined,
    unreadRejections: unread.length > 0 ? unread.map(locationJson) : undefined,
    claudeCode: inClaudeCode,
    next,
  };
}

/** Definitions that compete for a name share a group. */
function groupOf({ name, scope, source }: Definition): string {
  return SCOPES[scope].hasOwnNames ? JSON.stringify([name, source]) : JSON.stringify(name);
}

/** Definitions weakest first, after the invalid ones. */
function definitionsByName({ servers, candidates, invalid }: Decision): Map<string, Subject[]> {
  const groups = new Map<string, Subject[]>([...servers, ...candidates, ...invalid].map((each) => [groupOf(each), []]));
  for (const definition of [...invalid, ...candidates]) groups.get(groupOf(definition))?.push(definition);
  return groups;
}

function explanationOf(
  server: Server,
  decision: Decision,
  seenByClaude?: Server,
  approver?: Approver,
): Omit<Explanation, 'others'> {
  const original = server.state === 'blocked' ? undefined : decision.hiddenBy(server);
  const needsPin =
    approver !== undefined && (approver === 'repository' || !server.approval?.isPinned) && server.state === 'ready';
  return {
    subject: server,
    server,
    verdict: VERDICTS[original ? 'hidden' : server.state],
    summary: original ? `"${original.name}" at ${location(original)} runs the same thing` : summaryOf(server, decision),
    facts: (['decided', 'lost', 'ignored'] as const).flatMap((outcome) =>
      server.facts.filter((fact) => fact.outcome === outcome),
    ),
    approver,
    unread: unreadRejections(server, decision),
    inClaudeCode: original ? undefined : differenceInClaudeCode(server, seenByClaude, decision),
    next: original
      ? `Remove or disable "${original.name}" to use this one.`
      : needsPin
        ? `To pin it as it stands, run \`${commandFor('approve', server.name)}\`.`
        : nextStep(server, decision),
  };
}

function summaryOf(server: Server, { snapshot }: Decision): string | undefined {
  const { state, scope, facts } = server;
  if (state === 'untrusted') return `${snapshot.state.path} does not trust this folder, and the server would run in it`;
  if (deciding(facts).length > 0) return undefined;
  if (state !== 'pending') return `servers of the ${scope} scope need no approval`;
  if (isApprovedByPin(server)) return 'you have not approved it, and no setting can';
  return facts.length > 0 ? 'no setting that counts here approves it' : 'no setting approves or rejects it';
}

function unreadRejections({ name, state, approval }: Server, { snapshot }: Decision): Place[] {
  if (!approval || state === 'rejected') return [];
  return snapshot.outerSettings
    .filter(({ value }) => namesIn(splitHolds(value[REJECTED]).own).some((each) => looseName(each) === looseName(name)))
    .map((file) => ({ file, path: [REJECTED] }));
}

function differenceInClaudeCode(ours: Server, theirs: Server | undefined, { snapshot }: Decision): string | undefined {
  if (ours.state === 'blocked' && !theirs) return undefined;
  if (!theirs || theirs.state === 'rejected') {
    const withoutHolds = decideAsClaudeCode(snapshot, 'lifted').servers.find((each) => groupOf(each) === groupOf(ours));
    if (withoutHolds && withoutHolds.state !== 'rejected') {
      return 'does not start it, because mcpctl holds it until you approve it';
    }
  }
  if (!theirs) {
    return ours.state === 'rejected' && isApprovedByPin(ours)
      ? undefined
      : 'does not see this server, because it skips a file that mcpctl can read';
  }
  const isSame = theirs.file.path === ours.file.path && theirs.scope === ours.scope;
  if (isSame && theirs.state === ours.state) return undefined;
  const does = VERDICTS[theirs.state].inClaudeCode;
  const cause =
    ours.state === 'changed' || isApprovedByPin(ours)
      ? 'does not read pins (unless it starts behind the guard, which `mcpctl guard install` sets up)'
      : 'reads the files differently (see `mcpctl doctor`)';
  return `${isSame ? does : `uses the definition at ${location(theirs)}, and ${does}`}, because it ${cause}`;
}
