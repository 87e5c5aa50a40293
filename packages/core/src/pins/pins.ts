// Compares a server with its pins.
import type { Field, FieldChange } from '../approval/review-types.ts';
import { isObject, isString, mapValues, stringAt } from '../json.ts';
import { maskEntry, maskVariable } from '../secrets/masking.ts';
import type { ValidDefinition } from '../servers/definitions.ts';
import { parseEntry } from '../servers/entry.ts';
import { fieldChanges, fieldsOf } from '../servers/fields.ts';
import { isPluginServerName } from '../servers/names.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { escapeControls } from '../text/printable.ts';
import { sha256Hex } from '../text/sha256.ts';
import { digestOf, isTracked, type Coverage, type CoverageOf } from './coverage.ts';
import { isEntryOnly, isOfFormat1, pinFolders, pinsIn, type Pin } from './pins-file.ts';

/** What pins are judged by. */
export interface Pinning {
  readonly snapshot: Snapshot;
  readonly coverageOf: CoverageOf;
}

/** A file's versions in git. One is absent where git does not track it. */
export interface FileChange {
  readonly path: string;
  readonly from?: string;
  readonly to?: string;
}

export interface Difference {
  /** Absent if the entry is the same, and empty if only masked text changed. */
  readonly entry?: readonly FieldChange[];
  readonly files: readonly FileChange[];
  readonly variables: readonly FieldChange[];
}

/** How a variable's value is shown. */
export type ShowVariable = (name: string, value: string) => string;

/** In JSON text: an escape, or anything but printable ASCII. */
const MAY_HOLD_CONTROL = /\\|[^ -~]/;

const masked: ShowVariable = (name, value) => maskVariable(name, value, 'audit');

/**
 * The pins of a server's name, oldest first. Each agent file has names of its own. A plugin's name does not depend on its
 * folder, and neither does an approval of that name, so its pins follow it when it moves.
 */
export function pinsOf(snapshot: Snapshot, definition: Pick<ValidDefinition, 'name' | 'source'>): Pin[] {
  if (!snapshot.pins.value.projects) return [];
  return pinFolders(snapshot)
    .toReversed()
    .flatMap((folder) => pinsIn(snapshot, folder, definition.name))
    .filter((pin) => isPluginServerName(definition.name) || isOfSource(pin, definition));
}

/** Whether a pin is of this very entry, in the same agent file or plugin folder. */
export function isOfEntry(pin: Pin, definition: ValidDefinition): boolean {
  return pin.sha256 === digestOf(definition) && isOfSource(pin, definition);
}

function isOfSource(pin: Pin, { source }: Pick<ValidDefinition, 'source'>): boolean {
  return pin.source === (source && escapeControls(source));
}

/** Whether the last pin of this entry left its files out, which the next one then does too. */
export function wasPinnedEntryOnly(snapshot: Snapshot, definition: ValidDefinition): boolean {
  const last = pinsOf(snapshot, definition).findLast((pin) => isOfEntry(pin, definition));
  return last !== undefined && isEntryOnly(last);
}

export function matches(pin: Pin, definition: ValidDefinition, { coverageOf }: Pinning): boolean {
  if (!isOfEntry(pin, definition)) return false;
  if (isOfFormat1(pin)) return true;
  const coverage = coverageOf(definition);
  return fileChanges(pin, coverage).length === 0 && alteredVariables(pin, coverage.env).length === 0;
}

/** How a server differs from the nearest version that was approved, if it has pins and matches none. */
export function differenceFromPins(
  definition: ValidDefinition,
  pinning: Pinning,
  show?: ShowVariable,
): Difference | undefined {
  const pins = pinsOf(pinning.snapshot, definition);
  if (pins.some((pin) => matches(pin, definition, pinning))) return undefined;
  const sameEntry = pins.filter((pin) => isOfEntry(pin, definition));
  const sameFiles = sameEntry.filter((pin) => fileChanges(pin, pinning.coverageOf(definition)).length === 0);
  const pin = sameFiles.at(-1) ?? sameEntry.at(-1) ?? pins.at(-1);
  return pin && differenceFrom(pin, definition, pinning.coverageOf(definition), show);
}

function differenceFrom(
  pin: Pin,
  definition: ValidDefinition,
  coverage: Coverage,
  show: ShowVariable = masked,
): Difference {
  const fields = ({ entry: copy, source }: Pin): Field[] => {
    const { entry } = parseEntry(copy);
    return [...(entry ? fieldsOf(entry) : []), ...(source === undefined ? [] : [{ label: 'Source', value: source }])];
  };
  const variables = (isOfFormat1(pin) ? [] : alteredVariables(pin, coverage.env)).flatMap(
    ([name, value]): FieldChange[] => {
      const old = stringAt(pin.env, [escapeControls(name), 'value']);
      const added = { ...variableField(name, show(name, value)), change: 'added' } as const;
      return old === undefined ? [added] : [{ ...variableField(name, old), change: 'removed' }, added];
    },
  );
  return {
    entry: isOfEntry(pin, definition) ? undefined : fieldChanges(fields(pin), fields(newPin(definition, coverage))),
    files: fileChanges(pin, coverage),
    variables,
  };
}

/** A variable of the repository's settings. */
export function variableField(name: string, value: string): Field {
  return { label: 'Variable', value: `${name}=${value}` };
}

/** A pin of a server as it stands. It is as safe to `cat` as our output is to print. */
export function newPin(definition: ValidDefinition, { files, env }: Coverage, entryOnly = false): Pin {
  const versions = files.filter(isTracked).map(({ path, version }) => [path, version]);
  const pin: Pin = {
    sha256: digestOf(definition),
    entry: maskEntry(definition.entry, 'audit'),
    source: definition.source,
    files: entryOnly ? undefined : Object.fromEntries(versions),
    env: mapValues(env, (value, name) => ({ sha256: sha256Hex(value), value: masked(name, value) })),
  };
  return MAY_HOLD_CONTROL.test(JSON.stringify(pin)) ? (printable(pin) as Pin) : pin;
}

function fileChanges({ files: pinned }: Pin, { files, names }: Coverage): FileChange[] {
  if (!pinned) return [];
  const present = new Map(files.map((file) => [escapeControls(file.path), file]));
  const gone = Object.keys(pinned).filter((key) => !present.has(key) && names(key));
  return [...present.keys(), ...gone]
    .map((key) => ({
      path: present.get(key)?.path ?? key,
      from: stringAt(pinned, [key]),
      to: present.get(key)?.version,
    }))
    .filter(({ from, to }) => from !== to);
}

/** A variable that is gone makes no other code run, so it does not count. */
function alteredVariables(pin: Pin, env: Coverage['env']): [name: string, value: string][] {
  return Object.entries(env).filter(
    ([name, value]) => stringAt(pin.env, [escapeControls(name), 'sha256']) !== sha256Hex(value),
  );
}

function printable(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(printable);
  if (!isObject(value)) return isString(value) ? escapeControls(value) : value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [escapeControls(key), printable(each)]));
}
