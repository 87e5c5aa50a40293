// The edits that take answers back.
import { decideAsClaudeCode } from '../approval/claude-view.ts';
import { approvedUnasked, newlyApproved } from '../approval/newly-approved.ts';
import { trustEdit } from '../approval/trust.ts';
import { decide, type Decision, type Server } from '../decide.ts';
import { markOf, splitHolds, type ListItem } from '../gate/hold-marks.ts';
import { holdsFile } from '../gate/holds.ts';
import { gatePolicy } from '../gate/policy.ts';
import { isAmong, isString, objectAt, stringAt } from '../json.ts';
import { pinEdit } from '../pins/pin-edits.ts';
import { pinsPath } from '../pins/pins-file.ts';
import { isApprovedByPin, isFromRepository, type WritableScope } from '../servers/scopes.ts';
import { ALL, DENIED, ENABLED, keyOf, localPlaces, REJECTED, valueOf } from '../snapshot/settings.ts';
import type { Place, Snapshot } from '../snapshot/snapshot.ts';
import { applyEdits, type Change, type FileEdit } from './changes.ts';
import { choiceEdits, listChange, ownItems, rejectionsOf } from './choices.ts';
import type { Obstacle } from './plan-choices.ts';

export interface Reset {
  /** Default: all servers, and the blanket approval too. */
  readonly names?: readonly string[];
  /** The settings to clear beside the local ones. */
  readonly scopes?: readonly WritableScope[];
}

export interface ResetPlan {
  readonly edits: readonly FileEdit[];
  /** The names that stay held: all in a reset by name, and otherwise those that plain `claude` would start unasked. */
  readonly held: readonly string[];
  /** The names that were held, and that Claude Code will ask about again. */
  readonly released: readonly string[];
  readonly obstacle?: Obstacle;
}

/**
 * With no name and no scope this does what Claude Code does, which also deletes a local `false` that kept servers pending.
 * With a scope it keeps a `false` while a `true` remains, and does not clear a broken list that holds approvals back.
 */
export function planReset(decision: Decision, reset: Reset): ResetPlan {
  const whole = planClearing(decision, reset, () => true);
  if (!reset.scopes?.length) return whole;
  const after = ({ edits }: ResetPlan): Decision => decide(applyEdits(decision.snapshot, edits));
  const leavesTrue = after(whole).blanket.some(({ claim }) => claim === 'approves-all');
  const plan = leavesTrue ? planClearing(decision, reset, (blanket) => blanket !== false) : whole;
  const [freed] = decision.unreadable.length > 0 ? newlyApproved(decision, after(plan)) : [];
  return { ...plan, obstacle: freed && { kind: 'approves-another', name: freed.name, facts: freed.facts } };
}

function planClearing(decision: Decision, reset: Reset, isCleared: (blanket: unknown) => boolean): ResetPlan {
  const { snapshot } = decision;
  const { names } = reset;
  // Valid JSON that is no object holds none of the keys.
  const places = placesOf(snapshot, reset).filter(({ file }) => file.problem?.kind !== 'shape');
  const editsKeeping = (isKept: (place: Place, hold: ListItem) => boolean): FileEdit[] => {
    const settings = places.map((place) => {
      const holds = splitHolds(valueOf(keyOf(place, REJECTED))).held.filter((hold) => isKept(place, hold));
      const keys = isCleared(valueOf(keyOf(place, ALL))) ? [ENABLED, ALL] : [ENABLED];
      const answers = names ? withoutNames(place, names) : withoutKeys(place, keys, holds);
      const rules = listChange('exclude', place, DENIED, rejectionRules(place, decision, names));
      return { file: place.file, changes: [...answers, ...rules] };
    });
    return [...settings, pinEdit(decision, { withdraw: names ?? 'all' }, applyEdits(snapshot, settings))];
  };
  const edits = editsKeeping(() => true);
  const ownFile = holdsFile(snapshot);
  const ownHolds = splitHolds(ownFile.value[REJECTED]).held.filter(isString);
  if (names || ownHolds.length === 0) {
    return { edits, held: ownHolds.filter((name) => names?.includes(name)), released: [] };
  }

  const needed = namesToHold(decide(applyEdits(snapshot, edits)));
  return {
    // The holds in the main checkout's file protect that folder, which we have not judged.
    edits: editsKeeping(({ file }, hold) => file.path !== ownFile.path || needed.has(hold)),
    held: ownHolds.filter((name) => needed.has(name)),
    released: ownHolds.filter((name) => !needed.has(name)),
  };
}

function placesOf(snapshot: Snapshot, { scopes = [] }: Reset): Place[] {
  return [...localPlaces(snapshot), ...scopes.map((scope) => ({ file: snapshot.settings[scope], path: [] }))];
}

/** What the gate blocks, and plain `claude` would start unasked. */
function namesToHold(decision: Decision): Set<ListItem> {
  const blocked = new Set(gatePolicy(decision).rejected);
  const { repositoryServers } = decideAsClaudeCode(decision.snapshot, 'lifted');
  return new Set(
    repositoryServers.flatMap(({ name, state }) => (state === 'ready' && blocked.has(name) ? [name] : [])),
  );
}

/** Deletes some keys, and the rejections but for some holds. */
function withoutKeys(place: Place, keys: readonly string[], holds: readonly ListItem[]): Change[] {
  const deletion = (key: string): Change => ({ op: 'delete', path: keyOf(place, key).path });
  if (holds.length === 0) return [...keys, REJECTED].map(deletion);
  const isKept = isAmong(holds.flatMap((name) => [name, markOf(name)]));
  const rest = [valueOf(keyOf(place, REJECTED))].flat().filter((item) => !isKept(item));
  return [...keys.map(deletion), ...listChange('exclude', place, REJECTED, rest)];
}

function withoutNames(place: Place, names: readonly string[]): Change[] {
  return [
    ...listChange('exclude', place, ENABLED, names),
    ...listChange('exclude', place, REJECTED, rejectionsOf(place, names)),
  ];
}

/** The deny rules that `reject` wrote beside a rejection. Any other rule is somebody's own policy, and stays. */
function rejectionRules(place: Place, { candidates }: Decision, only: readonly string[] | undefined): ListItem[] {
  const rejected = new Set(ownItems(place, REJECTED));
  const needsRule = new Set(candidates.filter(isApprovedByPin).map(({ name }) => name));
  const defined = new Set(candidates.map(({ name }) => name));
  return ownItems(place, DENIED).filter((rule) => {
    const name = stringAt(rule, ['serverName']) ?? '';
    return rejected.has(name) && (only?.includes(name) ?? true) && (needsRule.has(name) || !defined.has(name));
  });
}

/** The names that a reset can be given: the repository's servers, and those that only an answer or a pin still has. */
export function knownAnswers({ snapshot, candidates, invalid }: Decision, reset: Reset): string[] {
  const places = placesOf(snapshot, reset);
  return [
    ...[...candidates, ...invalid].filter(isFromRepository).map(({ name }) => name),
    ...places.flatMap((place) => [ENABLED, REJECTED].flatMap((key) => ownItems(place, key).filter(isString))),
    ...Object.keys(objectAt(snapshot.pins.value, pinsPath(snapshot, snapshot.folders.project))),
  ];
}

/**
 * Takes trust back. The project's `"enableAllProjectMcpServers": false` then no longer cancels the user's `true`, so the
 * servers that it kept pending are rejected.
 */
export function planRevoke(decision: Decision): { edits: FileEdit[]; rejected: Server[] } {
  const { snapshot } = decision;
  const revoke = trustEdit(snapshot, false);
  const rejected = approvedUnasked(decision, decide(applyEdits(snapshot, [revoke])));
  return { edits: [...choiceEdits(snapshot, { reject: rejected }), revoke], rejected };
}
