// The things in a repository that are compared, and how their values are shown.
import type { Field } from '../approval/review-types.ts';
import { isObject, isString, mapValues, withSortedKeys } from '../json.ts';
import { maskEntry, maskVariable } from '../secrets/masking.ts';
import type { Place } from '../snapshot/snapshot.ts';

export interface ComparedField extends Field {
  /** What is compared, so that a change behind a mask counts. It is never shown. */
  readonly exact: string;
}

export interface Item {
  readonly kind: 'server' | 'plugin' | 'setting' | 'command';
  readonly name: string;
  readonly place: Place;
  readonly fields: readonly ComparedField[];
  /** The absolute paths that it may name. */
  readonly paths: readonly string[];
}

export function plainField(label: string, value: string): ComparedField {
  return { label, value, exact: value };
}

/** Any JSON value, after `prefix`. `name` is its key, which may say that it is a secret. */
export function jsonField(label: string, prefix: string, name: string, value: unknown): ComparedField {
  const sorted = withSortedKeys(value);
  return { label, value: prefix + textOf(masked(name, sorted)), exact: prefix + JSON.stringify(sorted) };
}

export function textOf(value: unknown): string {
  return isString(value) ? value : JSON.stringify(value);
}

function masked(name: string, value: unknown): unknown {
  if (isObject(value)) return mapValues(value, (each, key) => masked(key, each));
  if (!Array.isArray(value)) {
    const shown = maskVariable(name, textOf(value), 'audit');
    return shown === textOf(value) ? value : shown;
  }
  const items = value.map((each) => masked(name, each));
  if (!items.every(isString)) return items;
  // A list of words may be a command, in which a secret follows its flag.
  const entry = maskEntry({ type: 'stdio', command: '', args: items, env: {} }, 'audit');
  return entry.type === 'stdio' ? entry.args : items;
}
