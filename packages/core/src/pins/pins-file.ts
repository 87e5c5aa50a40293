// Claude Code approves a name. A pin records what stood under that name when it was approved.
import { arrayAt, isObject, isString, stringAt, type JsonObject, type KeyPath } from '../json.ts';
import { canonicalKey } from '../snapshot/project-key.ts';
import type { FileProblem, Snapshot } from '../snapshot/snapshot.ts';
import { escapeControls } from '../text/printable.ts';

export const PINS_VERSION = 2;

/** Format 1 had only `sha256` and `entry`. Such a pin is kept as it is, and approves its entry whatever else changes. */
export interface Pin {
  readonly sha256: string;
  /** A masked copy, to show a difference. */
  readonly entry?: unknown;
  /** The agent file or plugin folder that defines the server, unless a `.mcp.json` does. */
  readonly source?: string;
  /** Each file's version in git. Absent if the files are left out. */
  readonly files?: Readonly<Record<string, string>>;
  /** Each variable's digest, and a masked copy of its value. */
  readonly env?: Readonly<Record<string, { readonly sha256: string; readonly value?: string }>>;
  /** The user took the approval back. The pin stays only to notice a change, as other settings approve the name. */
  readonly withdrawn?: boolean;
}

export function isOfFormat1(pin: Pin): boolean {
  return pin.env === undefined;
}

export function isEntryOnly(pin: Pin): boolean {
  return pin.files === undefined && !isOfFormat1(pin);
}

/** The folders whose pins apply here. Outside git each subfolder is a project of its own, but sees the same `.mcp.json`. */
export function pinFolders({ folders }: Snapshot): readonly string[] {
  return folders.checkout === undefined ? folders.covering : [folders.project];
}

/** The path of a folder's pins, or of one name's. */
export function pinsPath({ platform }: Snapshot, folder: string, ...name: [string] | []): KeyPath {
  return ['projects', canonicalKey(platform, folder), ...name.map(escapeControls)];
}

/** Oldest first. */
export function pinsIn(snapshot: Snapshot, folder: string, name: string): readonly Pin[] {
  return arrayAt(snapshot.pins.value, pinsPath(snapshot, folder, name)) as readonly Pin[];
}

/** Why the content of a pins file cannot be used, if it cannot. */
export function pinsProblem({ version, projects = {} }: JsonObject): FileProblem | undefined {
  if (typeof version === 'number' && version > PINS_VERSION) {
    return { kind: 'shape', cause: `has format version ${version}, from a newer mcpctl; upgrade to use it` };
  }
  const isProject = (names: unknown): boolean => isRecordOf(names, (pins) => Array.isArray(pins) && pins.every(isPin));
  if ((version === 1 || version === PINS_VERSION) && isRecordOf(projects, isProject)) return undefined;
  return { kind: 'shape', cause: 'is not a pins file' };
}

function isPin(pin: unknown): boolean {
  if (!isObject(pin) || !hasDigest(pin)) return false;
  const { source = '', files = {}, env = {} } = pin;
  return isString(source) && isRecordOf(files, isString) && isRecordOf(env, hasDigest);
}

function hasDigest(value: unknown): boolean {
  return Boolean(stringAt(value, ['sha256']));
}

function isRecordOf(value: unknown, fits: (each: unknown) => boolean): boolean {
  return isObject(value) && Object.values(value).every(fits);
}
