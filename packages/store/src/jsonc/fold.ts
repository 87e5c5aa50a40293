// Lets the editor work on a few lines of a large file, and copies the rest as it stands.
import type { Change } from '@mcpctl/core';
import { endOfValue, nextToken, walkObject } from './skim.ts';
import { splice } from './splice.ts';

type KeyPath = Change['path'];

const PLACEHOLDER = JSON.stringify('\0folded');

/** A text that has not been joined, because that would copy all of a large file. */
export type Pieces = readonly string[];

export interface Folded {
  /** Valid JSON, in which each run of properties that no path leads to is one property with a placeholder. */
  readonly outline: string;
  /** Puts the runs back into the edited outline. Nothing if the text or the edit has a placeholder of its own. */
  unfold(edited: string): Pieces | undefined;
}

interface Run {
  readonly start: number;
  end: number;
}

/** The text must hold an object. */
export function fold(text: string, paths: readonly KeyPath[]): Folded {
  const runs: Run[] = [];
  const foldValue = (offset: number, within: readonly KeyPath[]): number => {
    if (text[offset] !== '{' || within.some((path) => path.length === 0)) return endOfValue(text, offset);
    const byKey = byFirstKey(within);
    let run: Run | undefined;
    return walkObject(text, offset, ({ key, valueOffset }) => {
      const further = byKey.get(key);
      if (further) {
        run = undefined;
        return foldValue(valueOffset, further);
      }
      if (!run) runs.push((run = { start: valueOffset, end: valueOffset }));
      run.end = endOfValue(text, valueOffset);
      return run.end;
    });
  };
  foldValue(nextToken(text, 0), paths);
  return {
    outline: splice(
      text,
      runs.map(({ start, end }) => ({ offset: start, length: end - start, content: PLACEHOLDER })),
    ),
    unfold: (edited) => {
      const [first = '', ...rest] = edited.split(PLACEHOLDER);
      if (rest.length !== runs.length) return undefined;
      return [first, ...runs.flatMap(({ start, end }, index) => [text.slice(start, end), rest[index] ?? ''])];
    },
  };
}

function byFirstKey(paths: readonly KeyPath[]): Map<string, KeyPath[]> {
  const groups = new Map<string, KeyPath[]>();
  for (const [key = '', ...rest] of paths) {
    const group = groups.get(key) ?? [];
    group.push(rest);
    groups.set(key, group);
  }
  return groups;
}
