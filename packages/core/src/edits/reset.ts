// The edits that take answers back.
import { looseName } from '../approval/approval.ts';
import { decideAsClaudeCode } from '../approval/claude-view.ts';
import { trustEdit } from '../approval/trust.ts';
import { decide, type Decision, type Server } from '../decide.ts';
import { markOf, splitHolds, type ListItem } from '../gate/hold-marks.ts';
import { holdsFile } from '../gate/holds.ts';
import { gatePolicy } from '../gate/policy.ts';
import { isString, objectAt, stringAt } from '../json.ts';
import { pinEdit } from '../pins/pin-edits.ts';
import { pinsPath } from '../pins/pins-file.ts';
import { isApprovedByPin, isFromRepository, type WritableScope } from '../servers/scopes.ts';
import { ALL, DENIED, ENABLED, keyOf, localPlaces, REJECTED, valueOf } from '../snapshot/settings.ts';
import type { Place } from '../snapshot/snapshot.ts';
import { applyEdits, type Change, type FileEdit } from './changes.ts';
import { choiceEdits, listChange, ownItems } from './choices.ts';

export interface Reset {
  /** Default: all servers, and the blanket approval too. */
  readonly names?: readonly string[];
  /** The settings to clear beside the local ones. */
  readonly scopes?: readonly WritableScope[];
}

export interface ResetPlan {
  readonly edits: readonly FileEdit[];
  /** The names that stay held, as plain `claude` would otherwise start what the gate blocks. */
  readonly held: readonly string[];
}

export function planReset(decision: Decision, { names, scopes = [] }: Reset): ResetPlan {
  const { snapshot } = decision;
  const others = scopes.map((scope): Place => ({ file: snapshot.settings[scope], path: [] }));
  // Valid JSON that is no object holds none of the keys.
  const places = [...localPlaces(snapshot), ...others].filter(({ file }) => file.problem?.kind !== 'shape');
  const editsKeeping = (keep: (place: Place, held: ListItem[]) => ListItem[]): FileEdit[] => {
    const settings = places.map((place) => {
      const kept = keep(place, splitHolds(valueOf(keyOf(place, REJECTED))).held);
      const rules = listChange('exclude', place, DENIED, rejectionRules(place, decision, names));
      return {
        file: place.file,
        changes: [...(names ? withoutNames(place, names) : withoutKeys(place, kept)), ...rules],
      };
    });
    return [...settings, pinEdit(decision, { withdraw: names ?? 'all' }, applyEdits(snapshot, settings))];
  };
  const edits = editsKeeping((_, held) => held);
  const ownFile = holdsFile(snapshot);
  if (splitHolds(ownFile.value[REJECTED]).held.length === 0) return { edits, held: [] };

  const after = decide(applyEdits(snapshot, edits));
  const blocked = new Set<unknown>(gatePolicy(after).rejected);
  const unasked = decideAsClaudeCode(after.snapshot, 'lifted').repositoryServers.filter(
    ({ state }) => state === 'ready',
  );
  const needed = new Set<unknown>(unasked.map(({ name }) => name).filter((name) => blocked.has(name)));
  return {
    // The holds in the main checkout's file protect that folder, which we have not judged.
    edits: editsKeeping(({ file }, held) => held.filter((name) => file.path !== ownFile.path || needed.has(name))),
    held: splitHolds(ownFile.value[REJECTED])
      .held.filter(isString)
      .filter((name) => needed.has(name)),
  };
}

function withoutKeys(place: Place, keptHolds: readonly ListItem[]): Change[] {
  const kept = new Set(keptHolds.flatMap((name) => [name, markOf(name)]));
  const deleted = [ENABLED, ...(kept.size > 0 ? [] : [REJECTED]), ALL];
  const rest =
    kept.size > 0 ? [valueOf(keyOf(place, REJECTED))].flat().filter((item) => !kept.has(item as ListItem)) : [];
  return [
    ...deleted.map((key): Change => ({ op: 'delete', path: keyOf(place, key).path })),
    ...listChange('exclude', place, REJECTED, rest),
  ];
}

function withoutNames(place: Place, names: readonly string[]): Change[] {
  const loose = new Set(names.map(looseName));
  const rejections = ownItems(place, REJECTED).filter((name) => isString(name) && loose.has(looseName(name)));
  return [...listChange('exclude', place, ENABLED, names), ...listChange('exclude', place, REJECTED, rejections)];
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
export function knownAnswers({ snapshot, candidates, invalid }: Decision, { scopes = [] }: Reset): string[] {
  const places = [
    ...localPlaces(snapshot),
    ...scopes.map((scope): Place => ({ file: snapshot.settings[scope], path: [] })),
  ];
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
export function planRevoke({ snapshot, repositoryServers }: Decision): { edits: FileEdit[]; rejected: Server[] } {
  const revoke = trustEdit(snapshot, false);
  const pending = new Set(
    repositoryServers.filter(({ approval }) => approval?.state === 'pending').map(({ name }) => name),
  );
  const rejected = decide(applyEdits(snapshot, [revoke])).repositoryServers.filter(
    ({ name, approval }) => pending.has(name) && approval?.state === 'approved',
  );
  return { edits: [...choiceEdits(snapshot, { reject: rejected }), revoke], rejected };
}
