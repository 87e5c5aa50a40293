// The shapes that settings must have. Plain functions and not schemas, as every command would pay for building those.
import { isObject, isString, type KeyPath } from '../json.ts';

export interface MistypedKey {
  readonly path: KeyPath;
  /** As in "must be a string". */
  readonly expected: string;
}

/** Gives the first part of a value that does not fit. */
export type Shape = (value: unknown) => MistypedKey | undefined;

export function shape(expected: string, fits: (value: unknown) => boolean): Shape {
  return (value) => (fits(value) ? undefined : { path: [], expected });
}

export const isStrings = (value: unknown): boolean => Array.isArray(value) && value.every(isString);

export const STRING = shape('a string', isString);
export const STRINGS = shape('a list of strings', isStrings);
export const NUMBER = shape('a number', (value) => typeof value === 'number');
export const BOOLEAN = shape('true or false', (value) => typeof value === 'boolean');

export function oneOf(...words: string[]): Shape {
  return (value) =>
    isString(value) && words.includes(value)
      ? undefined
      : { path: [], expected: words.map((word) => `"${word}"`).join(' or ') };
}

export function orNull(inner: Shape): Shape {
  return (value) => (value === null ? undefined : inner(value));
}

export function listOf(item: Shape): Shape {
  return (value) =>
    Array.isArray(value) ? firstMisfit(value, (_, inner) => item(inner)) : { path: [], expected: 'a list' };
}

export function recordOf(member: Shape): Shape {
  return (value) =>
    isObject(value) ? firstMisfit(value, (_, inner) => member(inner)) : { path: [], expected: 'an object' };
}

/** Other keys may hold anything. */
export function objectWith(fields: Readonly<Record<string, Shape>>, required: readonly string[] = []): Shape {
  return (value) => {
    if (!isObject(value)) return { path: [], expected: 'an object' };
    const missing = Object.fromEntries(required.filter((key) => !(key in value)).map((key) => [key, undefined]));
    const misfit = (key: string, inner: unknown): MistypedKey | undefined =>
      Object.hasOwn(fields, key) ? fields[key]?.(inner) : undefined;
    return firstMisfit(value, misfit) ?? firstMisfit(missing, misfit);
  };
}

/** The same shape for each of some keys, which spaces separate. */
export function each(keys: string, common: Shape): Record<string, Shape> {
  return Object.fromEntries(keys.split(' ').map((key) => [key, common]));
}

export function firstMisfit(
  parent: object,
  misfitOf: (key: string, value: unknown) => MistypedKey | undefined,
): MistypedKey | undefined {
  for (const [key, value] of Object.entries(parent)) {
    const misfit = misfitOf(key, value);
    if (misfit) return { ...misfit, path: [key, ...misfit.path] };
  }
  return undefined;
}
