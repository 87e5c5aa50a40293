// Claude Code approves a name. A pin records what stood under that name when it was approved.
import type { Change } from '../edits/changes.ts';
import { parseEntry, type Entry } from '../servers/entry.ts';
import { fieldChanges, fieldsOf } from '../servers/fields.ts';
import { arrayAt, isObject, isString, objectAt, stringAt, valueAt, type JsonObject, type KeyPath } from '../json.ts';
import { maskEntry } from '../secrets/masking.ts';
import { escapeControls } from '../text/printable.ts';
import { canonicalKey } from '../snapshot/project-key.ts';
import type { Field, FieldChange } from './review-types.ts';
import { sha256Hex } from '../text/sha256.ts';
import type { FileProblem, Snapshot } from '../snapshot/snapshot.ts';

const PINS_VERSION = 1;
/** Room for many branches and worktrees. The oldest goes first, and would only be asked about again. */
const MAX_PINS_PER_NAME = 32;

/** One command asks for the same digest several times. */
const digests = new WeakMap<object, string>();

interface Pinnable {
  readonly name: string;
  readonly raw: unknown;
  readonly entry: Entry;
}

/** The SHA-256 of an entry as written, whatever the order of its keys. */
function digestOf(raw: unknown): string {
  const entry = isObject(raw) ? raw : {};
  const digest = digests.get(entry) ?? sha256Hex(canonicalJson(entry));
  digests.set(entry, digest);
  return digest;
}

/** The path of this project's pins, or of one name's. */
export function pinsPath({ platform, folders }: Snapshot, ...name: [string] | []): KeyPath {
  return ['projects', canonicalKey(platform, folders.project), ...name.map(escapeControls)];
}

export function isPinned(snapshot: Snapshot, name: string): boolean {
  return pinsOf(snapshot, name).length > 0;
}

/** Whether the name has pins and none of them is for this entry. */
export function changeSincePinned(snapshot: Snapshot, name: string, raw: unknown): boolean {
  return isPinned(snapshot, name) && !hasPinFor(snapshot, name, digestOf(raw));
}

/** How a server differs from what was approved last, if it matches none of its pins. */
export function differenceFromPin(snapshot: Snapshot, { name, raw, entry }: Pinnable): FieldChange[] | undefined {
  if (!changeSincePinned(snapshot, name, raw)) return undefined;
  const fields = (copy: unknown): Field[] => {
    const parsed = parseEntry(copy).entry;
    return parsed ? fieldsOf(parsed) : [];
  };
  return fieldChanges(fields(valueAt(pinsOf(snapshot, name).at(-1), ['entry'])), fields(copyOf(entry)));
}

/** The changes to the pins file that pin some servers and forget others. */
export function pinChanges(snapshot: Snapshot, pin: readonly Pinnable[], forget: readonly string[]): Change[] {
  const path = pinsPath(snapshot);
  const byName = new Map(Object.entries(objectAt(snapshot.pins.value, path)));
  let isChanged = forget.filter((name) => byName.delete(escapeControls(name))).length > 0;
  for (const { name, raw, entry } of pin) {
    const sha256 = digestOf(raw);
    if (hasPinFor(snapshot, name, sha256)) continue;
    byName.set(
      escapeControls(name),
      [...pinsOf(snapshot, name), { sha256, entry: copyOf(entry) }].slice(-MAX_PINS_PER_NAME),
    );
    isChanged = true;
  }
  if (!isChanged) return [];
  return [
    { op: 'set', path: ['version'], value: PINS_VERSION },
    byName.size > 0 ? { op: 'set', path, value: Object.fromEntries(byName) } : { op: 'delete', path },
  ];
}

/** Why the content of a pins file cannot be used, if it cannot. */
export function pinsProblem({ version, projects = {} }: JsonObject): FileProblem | undefined {
  if (typeof version === 'number' && version > PINS_VERSION) {
    return { kind: 'shape', cause: `has format version ${version}, from a newer mcpctl; upgrade to use it` };
  }
  const isPinList = (pins: unknown): boolean => Array.isArray(pins) && pins.every((pin) => stringAt(pin, ['sha256']));
  const isProject = (names: unknown): boolean => isObject(names) && Object.values(names).every(isPinList);
  if (version === PINS_VERSION && isObject(projects) && Object.values(projects).every(isProject)) return undefined;
  return { kind: 'shape', cause: `is not a version ${PINS_VERSION} pins file` };
}

function pinsOf(snapshot: Snapshot, name: string): readonly unknown[] {
  return arrayAt(snapshot.pins.value, pinsPath(snapshot, name));
}

function hasPinFor(snapshot: Snapshot, name: string, sha256: string): boolean {
  return pinsOf(snapshot, name).some((pin) => stringAt(pin, ['sha256']) === sha256);
}

/** What is kept to show a difference. It is as safe to `cat` as our output is to print. */
function copyOf(entry: Entry): unknown {
  const escaped = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(escaped);
    if (!isObject(value)) return isString(value) ? escapeControls(value) : value;
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [escapeControls(key), escaped(each)]));
  };
  return escaped(maskEntry(entry, 'audit'));
}

function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key])}`);
  return `{${members.join(',')}}`;
}
