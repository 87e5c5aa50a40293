// The edits that store a user's choices, or take them back.
import { looseName } from '../approval/approval.ts';
import type { Change, FileEdit } from './changes.ts';
import { switchPlace, type Server } from '../decide.ts';
import { objectAt } from '../json.ts';
import { pinChanges, pinsPath } from '../approval/pins.ts';
import { ALL, APPROVAL_KEYS, ENABLED, keyOf, localPlaces, namesIn, REJECTED, valueOf } from '../snapshot/settings.ts';
import type { Place, Snapshot } from '../snapshot/snapshot.ts';
import { trustPlace } from '../approval/trust.ts';

export interface Choices {
  readonly approve?: readonly Server[];
  readonly reject?: readonly Server[];
  /** Servers to pin that other settings approve. */
  readonly pin?: readonly Server[];
  /** Also approve every server that the project adds later. */
  readonly approveFuture?: boolean;
  readonly trust?: boolean;
}

/** In an order that is safe if it is cut short: an approval follows its pin, and trust follows the rejections. */
export function choiceEdits(
  snapshot: Snapshot,
  { approve = [], reject = [], pin = [], approveFuture, trust }: Choices,
): FileEdit[] {
  const [approved, rejected] = [approve.map(({ name }) => name), reject.map(({ name }) => name)];
  const approvedLoosely = new Set(approved.map(looseName));
  const withdrawals = localPlaces(snapshot).map((place) => {
    const lifted = namesIn(valueOf(keyOf(place, REJECTED))).filter((name) => approvedLoosely.has(looseName(name)));
    return edit(place, exclude(keyOf(place, REJECTED), lifted), exclude(keyOf(place, ENABLED), rejected));
  });
  const answers: Change[] = [
    { op: 'include', path: [ENABLED], names: approved },
    { op: 'include', path: [REJECTED], names: rejected },
  ];
  const stored: FileEdit = {
    file: snapshot.settings.local,
    changes: [
      ...answers.filter((change) => change.op === 'include' && change.names.length > 0),
      ...(approveFuture ? [{ op: 'set', path: [ALL], value: true } as const] : []),
    ],
  };
  const pins = { file: snapshot.pins, changes: pinChanges(snapshot, [...approve, ...pin], rejected) };
  const settings = [stored, ...withdrawals.toReversed()];
  return [
    ...(approve.length > 0 ? [pins, ...settings] : [...settings, pins]),
    ...(trust ? [trustEdit(snapshot, true)] : []),
  ];
}

export function trustEdit(snapshot: Snapshot, isTrusted: boolean): FileEdit {
  const place = trustPlace(snapshot);
  const isNeeded = (valueOf(place) === true) !== isTrusted;
  return { file: place.file, changes: isNeeded ? [{ op: 'set', path: place.path, value: isTrusted }] : [] };
}

/** Takes names out of the local approvals, so that they are asked about again. */
export function withdrawalEdits(snapshot: Snapshot, names: readonly string[]): FileEdit[] {
  return localPlaces(snapshot).map((place) => edit(place, exclude(keyOf(place, ENABLED), names)));
}

export function resetEdits(snapshot: Snapshot): FileEdit[] {
  const pinned = Object.keys(objectAt(snapshot.pins.value, pinsPath(snapshot)));
  return [
    // Valid JSON that is no object holds none of the keys.
    ...localPlaces(snapshot)
      .filter(({ file }) => file.problem?.kind !== 'shape')
      .map((place) =>
        edit(place, ...APPROVAL_KEYS.map((key): Change => ({ op: 'delete', path: keyOf(place, key).path }))),
      ),
    { file: snapshot.pins, changes: pinChanges(snapshot, [], pinned) },
  ];
}

export function switchEdit(snapshot: Snapshot, names: readonly string[], to: 'on' | 'off'): FileEdit {
  const place = switchPlace(snapshot);
  return edit(place, { op: to === 'off' ? 'include' : 'exclude', path: place.path, names });
}

function edit({ file }: Place, ...changes: Change[]): FileEdit {
  return { file, changes };
}

function exclude({ path }: Place, names: readonly string[]): Change {
  return { op: 'exclude', path, names };
}

/** Deletes a definition. */
export function removalEdits(snapshot: Snapshot, name: string, { file, path }: Place): FileEdit[] {
  return [
    { file, changes: [{ op: 'delete', path }] },
    { file: snapshot.pins, changes: file.kind === 'mcp' ? pinChanges(snapshot, [], [name]) : [] },
  ];
}
