import type { FieldChange } from '@mcpctl/core';
import type { Line } from '../text/line.ts';
import { visible } from '../text/visible.ts';

export interface Row {
  readonly label: Line;
  readonly value: Line;
}

/** Words, numbers and versions, and each other character by itself. */
const TOKEN = /[\p{L}\p{N}.]{1,40}|[^]/gu;
/** How many tokens are kept at each end of a long stretch that did not change. */
const CONTEXT = 8;

const LOOKS = {
  removed: { sign: '-', tone: 'bad' },
  added: { sign: '+', tone: 'good' },
} as const;

/** A `-` row for what is gone and a `+` row for what is new. Where one value replaced another, they are compared. */
export function differenceRows(changes: readonly FieldChange[]): Row[] {
  const labels = [...new Set(changes.map(({ label }) => label))];
  return labels.flatMap((label) => {
    const group = changes.filter((change) => change.label === label);
    const [first, second] = group;
    if (group.length === 2 && first && second && first.change !== second.change) {
      return [row(first, compared(first, second)), row(second, compared(second, first))];
    }
    return group.map((change) => row(change, [{ text: visible(change.value), tone: LOOKS[change.change].tone }]));
  });
}

function row({ change, label }: FieldChange, value: Line): Row {
  const { sign, tone } = LOOKS[change];
  return { label: [{ text: `${sign} ${visible(label)}`, tone }], value };
}

/** Marks the part that `other` does not share, and shortens the rest so that a small change stands out. */
function compared({ change, value }: FieldChange, other: FieldChange): Line {
  const [own, others] = [tokensOf(value), tokensOf(other.value)];
  const start = sharedLength(own, others);
  const end = own.length - sharedLength(own.slice(start).reverse(), others.slice(start).reverse());
  return [
    { text: abridged(own.slice(0, start)) },
    { text: own.slice(start, end).join(''), tone: change },
    { text: abridged(own.slice(end)) },
  ];
}

function tokensOf(value: string): string[] {
  return visible(value).match(TOKEN) ?? [];
}

function sharedLength(tokens: readonly string[], others: readonly string[]): number {
  const index = tokens.findIndex((token, position) => token !== others[position]);
  return index === -1 ? tokens.length : index;
}

function abridged(tokens: readonly string[]): string {
  const kept = tokens.length > 4 * CONTEXT ? [...tokens.slice(0, CONTEXT), '…', ...tokens.slice(-CONTEXT)] : tokens;
  return kept.join('');
}
