// The edits that store a user's choices, or take them back.
import { looseName } from '../approval/approval.ts';
import { trustEdit } from '../approval/trust.ts';
import { switchPlace, type Decision, type Server } from '../decide.ts';
import { markOf, splitHolds } from '../gate/hold-marks.ts';
import { isAmong, isString } from '../json.ts';
import { pinEdit } from '../pins/pin-edits.ts';
import { isApprovedByPin, type WritableScope } from '../servers/scopes.ts';
import { ALL, DENIED, ENABLED, keyOf, localPlaces, REJECTED, valueOf } from '../snapshot/settings.ts';
import type { Place, Snapshot } from '../snapshot/snapshot.ts';
import { applyEdits, type Change, type FileEdit } from './changes.ts';

export interface Choices {
  readonly approve?: readonly Server[];
  readonly reject?: readonly Server[];
  /** Servers to pin that other settings approve. */
  readonly pin?: readonly Server[];
  /** Whether the pins leave out the files that the entries name. Default: as the last pin of each entry did. */
  readonly entryOnly?: boolean;
  /** Also approve every server that the project adds later. */
  readonly approveFuture?: boolean;
  readonly trust?: boolean;
  /** Accept approvals that will count only once the folder is trusted. */
  readonly mayAwaitTrust?: boolean;
  /** Whose settings take the answers. Default: local. */
  readonly scope?: WritableScope;
}

/** The settings edits, without the pins. Trust comes last, so that it follows the rejections if they are cut short. */
export function choiceEdits(snapshot: Snapshot, choices: Choices): FileEdit[] {
  const { approve = [], reject = [], approveFuture, trust, scope = 'local' } = choices;
  const target: Place = { file: snapshot.settings[scope], path: [] };
  const withdrawals = [target, ...localPlaces(snapshot).toReversed()].map((place) =>
    edit(
      place,
      ...listChange('exclude', place, REJECTED, rejectionsOf(place, namesOf(approve))),
      ...listChange('exclude', place, DENIED, ownItems(place, DENIED).filter(isAmong(denyRules(approve)))),
      ...listChange('exclude', place, ENABLED, namesOf(reject)),
    ),
  );
  const answers = edit(
    target,
    ...listChange('include', target, ENABLED, namesOf(approve.filter((server) => !isApprovedByPin(server)))),
    ...listChange('include', target, REJECTED, namesOf(reject)),
    ...listChange('include', target, DENIED, denyRules(reject)),
    // Without its mark, a hold of the same name is the user's own rejection.
    ...listChange('exclude', target, REJECTED, namesOf(reject).map(markOf)),
    ...listChange('exclude', target, DENIED, denyRules(reject).map(markOf)),
    ...(approveFuture ? [{ op: 'set', path: [ALL], value: true } as const] : []),
  );
  return [answers, ...withdrawals, ...(trust ? [trustEdit(snapshot, true)] : [])];
}

/** Takes names out of the local approvals, so that they are asked about again. */
export function withdrawalEdits(snapshot: Snapshot, names: readonly string[]): FileEdit[] {
  return localPlaces(snapshot).map((place) => edit(place, ...listChange('exclude', place, ENABLED, names)));
}

export function switchEdit(snapshot: Snapshot, names: readonly string[], to: 'on' | 'off'): FileEdit {
  const place = switchPlace(snapshot);
  return edit(place, { op: to === 'off' ? 'include' : 'exclude', path: place.path, items: names });
}

/** Deletes a definition, and its pins unless the next one under its name would then start unseen. */
export function removalEdits(decision: Decision, name: string, { file, path }: Place): FileEdit[] {
  const removal: FileEdit = { file, changes: [{ op: 'delete', path }] };
  if (file.kind !== 'mcp') return [removal];
  return [removal, pinEdit(decision, { withdraw: [name] }, applyEdits(decision.snapshot, [removal]))];
}

/** Claude Code starts an agent's or a marketplace plugin's server whatever the three keys say, but obeys these. */
function denyRules(servers: readonly Server[]): { serverName: string }[] {
  return namesOf(servers.filter(isApprovedByPin)).map((serverName) => ({ serverName }));
}

/** The items of a list that are neither holds nor their marks. */
export function ownItems(place: Place, key: string): ReturnType<typeof splitHolds>['own'] {
  return splitHolds(valueOf(keyOf(place, key))).own;
}

/** The user's own rejections that cover any of some names. */
export function rejectionsOf(place: Place, names: readonly string[]): string[] {
  const loose = new Set(names.map(looseName));
  return ownItems(place, REJECTED)
    .filter(isString)
    .filter((name) => loose.has(looseName(name)));
}

/** No change where there are no items, so that no empty list is written. */
export function listChange(op: 'include' | 'exclude', place: Place, key: string, items: readonly unknown[]): Change[] {
  return items.length > 0 ? [{ op, path: keyOf(place, key).path, items }] : [];
}

function edit({ file }: Place, ...changes: Change[]): FileEdit {
  return { file, changes };
}

function namesOf(servers: readonly Server[]): string[] {
  return [...new Set(servers.map(({ name }) => name))];
}
