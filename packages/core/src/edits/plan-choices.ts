// Works out all that follows from a user's choices, and whether they would take effect, before anything is written.
import { asTrusted } from '../approval/awaiting.ts';
import { deciding, type Fact } from '../approval/fact.ts';
import { approvedUnasked, identityOf, newlyApproved } from '../approval/newly-approved.ts';
import { decide, type Decision, type Server } from '../decide.ts';
import { releaseEdit } from '../gate/holds.ts';
import { pinEdit } from '../pins/pin-edits.ts';
import { applyEdits, type FileEdit } from './changes.ts';
import { choiceEdits, type Choices } from './choices.ts';

/** Why choices would not take effect. */
export type Obstacle =
  | {
      readonly kind: 'blocked' | 'overruled' | 'lifts-lookalike' | 'approves-another';
      readonly name: string;
      readonly facts: readonly Fact[];
    }
  | { readonly kind: 'future-overruled'; readonly facts: readonly Fact[] };

export interface ChoicesPlan {
  /** In an order that is safe if it is cut short: an approval follows its pin, and a pin outlasts its approval. */
  readonly edits: readonly FileEdit[];
  readonly after: Decision;
  /** The servers that were not named, and that trust or a blanket approval lets in. They are pinned too. */
  readonly alsoApproved: readonly Server[];
  readonly obstacle?: Obstacle;
}

export function planChoices(before: Decision, choices: Choices): ChoicesPlan {
  const { snapshot, coverageOf } = before;
  const { approve = [], reject = [], pin = [], entryOnly } = choices;
  const settings = choiceEdits(snapshot, choices);
  const answered = applyEdits(snapshot, settings);
  const current = (servers: readonly Server[]): Server[] => sameServersIn(before, servers);
  const alsoApproved =
    choices.trust || choices.approveFuture
      ? current(without(newlyApproved(before, decide(answered, { coverageOf })), approve))
      : [];
  const pinned = [...current([...approve, ...pin]), ...alsoApproved];
  const pins = pinEdit(before, { pin: pinned, entryOnly, withdraw: reject.map(({ name }) => name) }, answered);
  const after = decide(applyEdits(answered, [pins]), { coverageOf });
  const inEffect = choices.mayAwaitTrust ? decide(asTrusted(after.snapshot), { coverageOf }) : after;
  const edits = [...(pinned.length > 0 ? [pins, ...settings] : [...settings, pins]), releaseEdit(after, snapshot)];
  const obstacle = obstacleTo(choices, before, inEffect) ?? unaskedApproval(before, after, pinned);
  return { edits, after, alsoApproved, obstacle };
}

/** The servers of a decision that stand where some of another do. */
function sameServersIn({ repositoryServers }: Decision, servers: readonly Server[]): Server[] {
  const wanted = new Set(servers.map(identityOf));
  return wanted.size > 0 ? repositoryServers.filter((server) => wanted.has(identityOf(server))) : [];
}

function without(servers: readonly Server[], others: readonly Server[]): Server[] {
  const unwanted = new Set(others.map(identityOf));
  return servers.filter((server) => !unwanted.has(identityOf(server)));
}

/** An edit can approve by the way, as by repairing a list for which its whole file was ignored. */
function unaskedApproval(before: Decision, after: Decision, asked: readonly Server[]): Obstacle | undefined {
  const [server] = without(approvedUnasked(before, after), asked);
  return server && { kind: 'approves-another', name: server.name, facts: server.approval?.facts ?? [] };
}

function obstacleTo({ approve = [], approveFuture }: Choices, before: Decision, after: Decision): Obstacle | undefined {
  const results = new Map(after.repositoryServers.map((server) => [identityOf(server), server]));
  for (const server of approve) {
    const { state, approval, facts = [] } = results.get(identityOf(server)) ?? {};
    if (state === 'blocked') return { kind: 'blocked', name: server.name, facts };
    if (approval?.state !== 'approved') return { kind: 'overruled', name: server.name, facts };
  }
  const approvesAll =
    after.unreadable.length === 0 && deciding(after.blanket).some(({ claim }) => claim === 'approves-all');
  if (approveFuture && !approvesAll) {
    return { kind: 'future-overruled', facts: [...after.unreadable, ...after.blanket] };
  }
  // One rejection covers `a.b` and `a_b`, so lifting it for one lifts it for both.
  const named = new Set(approve.map(({ name }) => name));
  const freed = before.repositoryServers.find(
    (server) =>
      server.approval?.state === 'rejected' &&
      !named.has(server.name) &&
      results.get(identityOf(server))?.approval?.state !== 'rejected',
  );
  return freed && { kind: 'lifts-lookalike', name: freed.name, facts: freed.facts };
}
