// The edits that add pins, and take them back.
import { dirname } from 'node:path';
import type { Decision, Server } from '../decide.ts';
import type { Change, FileEdit } from '../edits/changes.ts';
import { objectAt } from '../json.ts';
import { isApprovedByPin } from '../servers/scopes.ts';
import { ALL, ENABLED, namesIn, settingsPlaces } from '../snapshot/settings.ts';
import { OPTIONAL_SOURCES, type Snapshot } from '../snapshot/snapshot.ts';
import { escapeControls } from '../text/printable.ts';
import { digestOf } from './coverage.ts';
import { isEntryOnly, isOfFormat1, pinFolders, PINS_VERSION, pinsPath, type Pin } from './pins-file.ts';
import { matches, newPin, pinsOf } from './pins.ts';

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
  const { snapshot } = decision;
  const tables = new Map(
    pinFolders(snapshot).map((folder) => {
      const stored = objectAt(snapshot.pins.value, pinsPath(snapshot, folder)) as Readonly<Record<string, Pin[]>>;
      return [folder, { byName: new Map(Object.entries(stored)), isChanged: false }];
    }),
  );
  const update = (folder: string, key: string, change: (pins: readonly Pin[]) => Pin[]): void => {
    const table = tables.get(folder);
    const pins = table?.byName.get(key) ?? [];
    const changed = change(pins);
    if (!table || JSON.stringify(changed) === JSON.stringify(pins)) return;
    table.isChanged = true;
    if (changed.length > 0) table.byName.set(key, changed);
    else table.byName.delete(key);
  };

  for (const server of pin) {
    const last = pinsOf(snapshot, server).findLast(({ sha256 }) => sha256 === digestOf(server));
    const added = newPin(server, decision.coverageOf(server), entryOnly ?? (last && isEntryOnly(last)));
    const isReplaced = (old: Pin): boolean => old.source === added.source && matches(old, server, decision);
    // Outside git the folder that defines the server gets the pin too, so that its other subfolders see it.
    for (const folder of new Set([snapshot.folders.project, dirname(server.file.path)])) {
      update(folder, escapeControls(server.name), (pins) => withPin(pins, added, isReplaced));
    }
  }
  const mayGo = droppable(decision, after);
  for (const [folder, { byName }] of tables) {
    for (const key of withdraw === 'all' ? [...byName.keys()] : withdraw.map(escapeControls)) {
      // A parent folder has answers of its own. Only a pin that is itself the approval must not outlast ours.
      const isOwn = folder === snapshot.folders.project;
      const isDropped = ({ source }: Pin): boolean => isOwn && mayGo(key, source);
      update(folder, key, (pins) =>
        pins
          .filter((each) => !isDropped(each))
          .map((each) => (isOwn || each.source ? { ...each, withdrawn: true } : each)),
      );
    }
  }
  if (![...tables.values()].some(({ isChanged }) => isChanged)) return { file: snapshot.pins, changes: [] };

  for (const server of withFormat1Pins(decision)) {
    for (const folder of tables.keys()) {
      update(folder, escapeControls(server.name), (pins) => pins.map((each) => completed(each, server, decision)));
    }
  }
  const changes = [...tables].flatMap(([folder, { byName, isChanged }]): Change[] => {
    const path = pinsPath(snapshot, folder);
    if (!isChanged) return [];
    return [byName.size > 0 ? { op: 'set', path, value: Object.fromEntries(byName) } : { op: 'delete', path }];
  });
  return { file: snapshot.pins, changes: [{ op: 'set', path: ['version'], value: PINS_VERSION }, ...changes] };
}

/** The servers whose entry a pin of format 1 approves, and whose files and variables it does not cover yet. */
export function withFormat1Pins({ repositoryServers, snapshot }: Decision): Server[] {
  return repositoryServers.filter((server) =>
    pinsOf(snapshot, server).some((pin) => isOfFormat1(pin) && pin.sha256 === digestOf(server)),
  );
}

function completed(pin: Pin, server: Server, { coverageOf }: Decision): Pin {
  const isIncomplete = isOfFormat1(pin) && pin.sha256 === digestOf(server) && server.source === undefined;
  return isIncomplete ? { ...pin, ...newPin(server, coverageOf(server)) } : pin;
}

/** A new pin takes the place of those that cover the same, unless there is just one and it would add nothing. */
function withPin(pins: readonly Pin[], added: Pin, isReplaced: (old: Pin) => boolean): Pin[] {
  const isRedundant = (old: Pin): boolean =>
    isReplaced(old) && !old.withdrawn && !isOfFormat1(old) && isEntryOnly(old) === isEntryOnly(added);
  if (pins.some(isRedundant) && pins.filter(isReplaced).length === 1) return [...pins];
  return [...pins.filter((old) => !isReplaced(old)), added].slice(-MAX_PINS_PER_NAME);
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
