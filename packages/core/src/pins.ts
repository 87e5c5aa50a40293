// Claude Code approves a name. A pin records what stood under that name when it was approved.
import type { Change } from './changes.ts';
import { parseEntry, type Entry } from './entry.ts';
import { arrayAt, isObject, objectAt, stringAt, valueAt, type JsonObject, type KeyPath } from './json.ts';
import { maskEntry } from './masking.ts';
import { canonicalKey } from './project-key.ts';
import { sha256Hex } from './sha256.ts';
import type { FileProblem, Snapshot } from './snapshot.ts';

const PINS_VERSION = 1;
/** Room for many branches and worktrees. The oldest goes first, and would only be asked about again. */
const MAX_PINS_PER_NAME = 32;

/** One command asks for the same digest several times. */
const digests = new WeakMap<object, string>();

interface Pinnable {
  readonly name: string;
  readonly written: unknown;
  readonly entry: Entry;
}

/** The SHA-256 of an entry as written, whatever the order of its keys. */
export function digestOf(written: unknown): string {
  const entry = isObject(written) ? written : {};
  const digest = digests.get(entry) ?? sha256Hex(canonicalJson(entry));
  digests.set(entry, digest);
  return digest;
}

export function pinsPath({ platform, folders }: Snapshot): KeyPath {
  return ['projects', canonicalKey(platform, folders.project)];
}

export function isPinned(snapshot: Snapshot, name: string): boolean {
  return pinsOf(snapshot, name).length > 0;
}

/** Whether the name has pins and none of them is for this entry. */
export function changeSincePinned(snapshot: Snapshot, name: string, written: unknown): boolean {
  return isPinned(snapshot, name) && !hasPinFor(snapshot, name, digestOf(written));
}

/** The masked copy of what was approved last. */
export function lastPinnedEntry(snapshot: Snapshot, name: string): Entry | undefined {
  return parseEntry(valueAt(pinsOf(snapshot, name).at(-1), ['entry'])).entry;
}

/** The changes to the pins file that pin some servers and forget others. */
export function pinChanges(snapshot: Snapshot, pin: readonly Pinnable[], forget: readonly string[]): Change[] {
  const path = pinsPath(snapshot);
  const byName = new Map(Object.entries(objectAt(snapshot.pins.value, path)));
  let isChanged = forget.filter((name) => byName.delete(name)).length > 0;
  for (const { name, written, entry } of pin) {
    const sha256 = digestOf(written);
    if (hasPinFor(snapshot, name, sha256)) continue;
    byName.set(
      name,
      [...pinsOf(snapshot, name), { sha256, entry: maskEntry(entry, 'audit') }].slice(-MAX_PINS_PER_NAME),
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
  return arrayAt(snapshot.pins.value, [...pinsPath(snapshot), name]);
}

function hasPinFor(snapshot: Snapshot, name: string, sha256: string): boolean {
  return pinsOf(snapshot, name).some((pin) => stringAt(pin, ['sha256']) === sha256);
}

function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key])}`);
  return `{${members.join(',')}}`;
}
