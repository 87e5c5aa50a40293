// Rewrites packages to exact versions, and leaves each server's state as it was.
import { decideAsClaudeCode } from '../approval/claude-view.ts';
import { decide, type Decision, type Server } from '../decide.ts';
import { applyChanges, applyEdits, type Change, type FileEdit } from '../edits/changes.ts';
import { arrayAt } from '../json.ts';
import { isEntryOnly, pinFolders, PINS_VERSION, pinsIn, pinsPath } from '../pins/pins-file.ts';
import { matches, newPin, pinsOf } from '../pins/pins.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { Floating, Hindrance } from './floating.ts';
import { packageNameOf } from './npm-versions.ts';
import { isAt } from './is-at.ts';

export interface Frozen extends Floating {
  /** The spec with its exact version. */
  readonly exact: string;
}

export interface FreezePlan {
  /** The pins come first, so that a server stays approved if the edits are cut short. */
  readonly edits: readonly FileEdit[];
  readonly frozen: readonly Frozen[];
  readonly left: readonly (Floating & { readonly hindrance: Hindrance })[];
}

/** `versionOf` is asked about each spec that nothing hinders. */
export function planFreeze(
  before: Decision,
  floating: readonly Floating[],
  versionOf: (spec: string) => string,
): FreezePlan {
  const left = floating.flatMap(({ hindrance, ...each }) => (hindrance ? [{ ...each, hindrance }] : []));
  const frozen = floating
    .filter(({ hindrance }) => !hindrance)
    .map((each) => ({ ...each, exact: `${packageNameOf(each.spec)}@${versionOf(each.spec)}` }));
  if (frozen.length === 0) return { edits: [], frozen, left };
  const entries = frozen.map(entryEdit);
  const rewritten = decide(withEntries(before.snapshot, entries));
  const pins = carriedPins(before, rewritten);
  const after = decide(applyEdits(rewritten.snapshot, [pins]));

  const affected = [
    ...changedStates(before, after),
    ...changedStates(decideAsClaudeCode(before.snapshot), decideAsClaudeCode(after.snapshot)),
  ];
  const hindranceTo = ({ server }: Floating): Hindrance | undefined =>
    affected.find(([other]) => other.name === server.name || isAt(other, server))?.[1];
  if (!frozen.some(hindranceTo)) return { edits: [pins, ...entries], frozen, left };
  return planFreeze(
    before,
    floating.map((each) => ({ ...each, hindrance: each.hindrance ?? hindranceTo(each) })),
    versionOf,
  );
}

function entryEdit({ server, file, argument, spec, exact }: Frozen): FileEdit {
  const from = String(arrayAt(server.raw, ['args'])[argument]);
  const to = from.slice(0, -spec.length) + exact;
  return { file, changes: [{ op: 'replace', path: [...server.path, 'args'], index: argument, from, to }] };
}

/** As `applyEdits`, and in the plugins' files too. */
function withEntries(snapshot: Snapshot, edits: readonly FileEdit[]): Snapshot {
  const plugins = snapshot.plugins.map((plugin) => ({
    ...plugin,
    serverLists: plugin.serverLists.map(({ file, path }) => {
      const changes = edits.flatMap((edit) => (edit.file.path === file.path ? edit.changes : []));
      return { file: { ...file, value: applyChanges(file, changes) }, path };
    }),
  }));
  return { ...applyEdits(snapshot, edits), plugins };
}

/**
 * The exact entry gets a pin like each that the floating one matched: in the same folder, and as withdrawn or
 * entry-only as that was. The old pins stay, for the branches that still have the old entry.
 */
function carriedPins(before: Decision, rewritten: Decision): FileEdit {
  const { snapshot } = before;
  const changes = pairs(before, rewritten).flatMap(([old, server]): Change[] => {
    if (!old.approval?.isPinned || JSON.stringify(old.raw) === JSON.stringify(server.raw)) return [];
    const matching = pinsOf(snapshot, old).filter((pin) => matches(pin, old, before));
    return pinFolders(snapshot).flatMap((folder) => {
      const items = pinsIn(snapshot, folder, old.name)
        .filter((pin) => matching.includes(pin))
        .map((pin) => ({
          ...newPin(server, rewritten.coverageOf(server), isEntryOnly(pin)),
          withdrawn: pin.withdrawn,
        }));
      return items.length > 0 ? [{ op: 'include', path: pinsPath(snapshot, folder, old.name), items }] : [];
    });
  });
  const version: Change = { op: 'set', path: ['version'], value: PINS_VERSION };
  return { file: snapshot.pins, changes: changes.length > 0 ? [version, ...changes] : [] };
}

/** The exact entry may match an older pin, or fall on the other side of a rule that names a command. */
function changedStates(before: Decision, after: Decision): [Server, Hindrance][] {
  return pairs(before, after).flatMap(([old, now]): [Server, Hindrance][] => {
    if (old.approval?.state !== now.approval?.state || old.approval?.isConfirmed !== now.approval?.isConfirmed) {
      return [[old, 'approval']];
    }
    return old.state === now.state ? [] : [[old, 'policy']];
  });
}

/** Another version adds no definition and takes none away, so both decisions have them in one order. */
function pairs(before: Decision, after: Decision): [Server, Server][] {
  return before.candidates.map((old, index) => [old, after.candidates[index] ?? old]);
}
