// Holds a server against its pins.
import type { FieldChange } from '../approval/review-types.ts';
import { isObject, isString, mapValues, stringAt } from '../json.ts';
import { maskEntry, maskVariable } from '../secrets/masking.ts';
import type { ValidDefinition } from '../servers/definitions.ts';
import { parseEntry } from '../servers/entry.ts';
import { fieldChanges, fieldsOf } from '../servers/fields.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { escapeControls } from '../text/printable.ts';
import { sha256Hex } from '../text/sha256.ts';
import { digestOf, type Coverage, type CoverageOf } from './coverage.ts';
import { isOfFormat1, pinFolders, pinsIn, type Pin } from './pins-file.ts';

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

/** The pins of a server's name and source, oldest first. */
export function pinsOf(snapshot: Snapshot, { name, source }: Pick<ValidDefinition, 'name' | 'source'>): Pin[] {
  return pinFolders(snapshot)
    .flatMap((folder) => pinsIn(snapshot, folder, name).toReversed())
    .filter((pin) => pin.source === (source && escapeControls(source)))
    .reverse();
}

export function matches(pin: Pin, definition: ValidDefinition, { coverageOf }: Pinning): boolean {
  if (pin.sha256 !== digestOf(definition)) return false;
  if (isOfFormat1(pin)) return true;
  const { files, env } = coverageOf(definition);
  return fileChanges(pin, files).length === 0 && alteredVariables(pin, env).length === 0;
}

/** How a server differs from the nearest version that was approved, if it has pins and matches none. */
export function differenceFromPins(definition: ValidDefinition, pinning: Pinning): Difference | undefined {
  const pins = pinsOf(pinning.snapshot, definition);
  if (pins.some((pin) => matches(pin, definition, pinning))) return undefined;
  const sameEntry = pins.filter(({ sha256 }) => sha256 === digestOf(definition));
  const sameFiles = sameEntry.filter((pin) => fileChanges(pin, pinning.coverageOf(definition).files).length === 0);
  const pin = sameFiles.at(-1) ?? sameEntry.at(-1) ?? pins.at(-1);
  return pin && differenceFrom(pin, definition, pinning.coverageOf(definition));
}

export function differenceFrom(pin: Pin, definition: ValidDefinition, { files, env }: Coverage): Difference {
  const fields = (copy: unknown): ReturnType<typeof fieldsOf> => {
    const { entry } = parseEntry(copy);
    return entry ? fieldsOf(entry) : [];
  };
  const isSame = pin.sha256 === digestOf(definition);
  const variables = (isOfFormat1(pin) ? [] : alteredVariables(pin, env)).flatMap(([name, value]): FieldChange[] => {
    const old = stringAt(pin.env, [escapeControls(name), 'value']);
    const field = (text: string): { label: string; value: string } => ({ label: 'Variable', value: `${name}=${text}` });
    const added = { ...field(maskVariable(name, value, 'review')), change: 'added' } as const;
    return old === undefined ? [added] : [{ ...field(old), change: 'removed' }, added];
  });
  return {
    entry: isSame
      ? undefined
      : fieldChanges(fields(pin.entry), fields(printable(maskEntry(definition.entry, 'audit')))),
    files: fileChanges(pin, files),
    variables,
  };
}

/** A pin of a server as it stands. It is as safe to `cat` as our output is to print. */
export function newPin(definition: ValidDefinition, { files, env }: Coverage, entryOnly = false): Pin {
  const versions = files.flatMap(({ path, version }) => (version === undefined ? [] : [[path, version]]));
  return printable({
    sha256: digestOf(definition),
    entry: maskEntry(definition.entry, 'audit'),
    source: definition.source,
    files: entryOnly ? undefined : Object.fromEntries(versions),
    env: mapValues(env, (value, name) => ({ sha256: sha256Hex(value), value: maskVariable(name, value, 'audit') })),
  }) as Pin;
}

function fileChanges({ files: pinned }: Pin, files: Coverage['files']): FileChange[] {
  if (!pinned) return [];
  return files
    .map(({ path, version }) => ({ path, from: stringAt(pinned, [escapeControls(path)]), to: version }))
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
