import type { ReactElement } from 'react';
import type { Line } from '../text/line.ts';
import { widthOf } from '../text/width.ts';
import { TextLines } from './text-line.tsx';

export interface Choice {
  readonly label: string;
  readonly detail?: string;
}

interface ChoiceListProps {
  readonly choices: readonly Choice[];
  readonly focus: number;
}

export function ChoiceList({ choices, focus }: ChoiceListProps): ReactElement {
  const labelWidth = Math.max(...choices.map(({ label }) => widthOf(label)));
  const lines = choices.map(({ label, detail = '' }, index): Line => {
    const gap = ' '.repeat(labelWidth - widthOf(label) + 2);
    return index === focus
      ? [{ text: `❯ ${label}`, tone: 'accent' }, { text: gap + detail }]
      : [{ text: `  ${label}${gap}` }, { text: detail, tone: 'faint' }];
  });
  return <TextLines lines={lines} />;
}

/** The focus after Up or Down. It wraps around. */
export function moveFocus(focus: number, direction: 'up' | 'down', choiceCount: number): number {
  return (focus + (direction === 'up' ? -1 : 1) + choiceCount) % choiceCount;
}
