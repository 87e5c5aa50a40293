// The edits that add pins, and take them back.
import { dirname } from 'node:path';
import type { Decision, Server } from '../decide.ts';
import type { FileEdit } from '../edits/changes.ts';
import { objectAt } from '../json.ts';
import { isApprovedByPin } from '../servers/scopes.ts';
import { ALL, ENABLED, namesIn, settingsPlaces } from '../snapshot/settings.ts';
import { OPTIONAL_SOURCES, type Snapshot } from '../snapshot/snapshot.ts';
import { escapeControls } from '../text/printable.ts';
import { pinTables, type PinTables } from './pin-tables.ts';
import { isEntryOnly, isOfFormat1, PINS_VERSION, type Pin } from './pins-file.ts';
import { isOfEntry, matches, newPin, pinsOf, wasPinnedEntryOnly } from './pins.ts';

/** Room for many branches and worktrees. The oldest goes first, and would only be asked about again. */
const MAX_PINS_PER_NAME = 32;

export interface PinEdits {
  /** Pinned as they stand. */
  readonly pin?: readonly Server[];
  /** Whether those pins leave the files out. Default: as the last pin of the same entry did. */
  readonly entryOnly?: boolean;
  /** Names whose approval is taken back, or `all`. */
  readonly withdraw?: readonly string[] | 'all';
}

/** `after` is the snapshot with the command's other edits made, as those decide which pins may go. */
export function pinEdit(
  decision: Decision,
  { pin = [], entryOnly, withdraw = [] }: PinEdits,
  after: Snapshot = decision.snapshot,
): FileEdit {
  const file = decision.snapshot.pins;
  const tables = pinTables(decision.snapshot);
  for (const server of pin) addPin(tables, server, decision, entryOnly);
  withdrawPins(tables, withdraw, decision, after);
  if (tables.changes().length === 0) return { file, changes: [] };

  for (const server of withFormat1Pins(decision)) completePins(tables, server, decision);
  return { file, changes: [{ op: 'set', path: ['version'], value: PINS_VERSION }, ...tables.changes()] };
}

/** The servers whose entry a pin of format 1 approves, and whose files and variables it does not cover yet. */
export function withFormat1Pins({ repositoryServers, snapshot }: Decision): Server[] {
  return repositoryServers.filter((server) => pinsOf(snapshot, server).some((pin) => isIncomplete(pin, server)));
}

function isIncomplete(pin: Pin, server: Server): boolean {
  return isOfFormat1(pin) && isOfEntry(pin, server);
}

function completePins(tables: PinTables, server: Server, { coverageOf }: Decision): void {
  const complete = (pin: Pin): Pin =>
    isIncomplete(pin, server) ? { ...pin, ...newPin(server, coverageOf(server)) } : pin;
  for (const folder of tables.folders) tables.update(folder, escapeControls(server.name), (pins) => pins.map(complete));
}

/** The new pin takes the place of those that match the server, unless there is just one and it says as much. */
function addPin(tables: PinTables, server: Server, decision: Decision, entryOnly?: boolean): void {
  const { snapshot, coverageOf } = decision;
  const added = newPin(server, coverageOf(server), entryOnly ?? wasPinnedEntryOnly(snapshot, server));
  const saysAsMuch = (old: Pin): boolean =>
    !old.withdrawn && !isOfFormat1(old) && isEntryOnly(old) === isEntryOnly(added);
  // Outside git the folder that defines the server gets the pin too, so that its other subfolders see it.
  for (const folder of new Set([snapshot.folders.project, dirname(server.file.path)])) {
    tables.update(folder, escapeControls(server.name), (pins) => {
      const replaced = pins.filter((old) => matches(old, server, decision));
      if (replaced.length === 1 && replaced.every(saysAsMuch)) return pins;
      return [...pins.filter((old) => !replaced.includes(old)), added].slice(-MAX_PINS_PER_NAME);
    });
  }
}

function withdrawPins(tables: PinTables, names: readonly string[] | 'all', decision: Decision, after: Snapshot): void {
  const mayGo = droppable(decision, after);
  const withdrawn = (pin: Pin): Pin => ({ ...pin, withdrawn: true });
  for (const folder of tables.folders) {
    for (const key of names === 'all' ? tables.keysIn(folder) : names.map(escapeControls)) {
      tables.update(folder, key, (pins) =>
        folder === decision.snapshot.folders.project
          ? pins.filter(({ source }) => !mayGo(key, source)).map(withdrawn)
          : // A parent folder has answers of its own. Only a pin that may itself be the approval must not outlast ours.
            pins.map((pin) => (pin.source === undefined ? pin : withdrawn(pin))),
      );
    }
  }
}

/**
 * Without its pins, whatever stands under an approved name would start unseen. So they go only if no setting approves
 * the name: not one that is overruled or ignored today, not one that cannot be read, and none of a folder above.
 */
function droppable({ snapshot, candidates }: Decision, after: Snapshot): (key: string, source?: string) => boolean {
  const approvedIn = (world: Snapshot): { names: Set<string>; isAll: boolean } => {
    const places = [
      ...settingsPlaces({ ...world, sources: OPTIONAL_SOURCES }),
      ...world.outerSettings.map((file) => ({ file, path: [] })),
    ];
    const settings = places.map(({ file, path }) => objectAt(file.value, path));
    return {
      names: new Set(settings.flatMap((each) => namesIn(each[ENABLED])).map(escapeControls)),
      isAll: places.some(({ file }) => file.problem) || settings.some((each) => each[ALL] === true),
    };
  };
  const [before, remaining] = [approvedIn(snapshot), approvedIn(after)];
  const defined = new Set(candidates.map(({ name }) => escapeControls(name)));
  const approvedByPin = new Set(candidates.filter(isApprovedByPin).map(({ source }) => source));
  return (key, source) => {
    if (source !== undefined && approvedByPin.has(source)) return true;
    // A name that is unknown here may be a subfolder's, with settings that we cannot see.
    return !remaining.isAll && !remaining.names.has(key) && (defined.has(key) || before.names.has(key));
  };
}
