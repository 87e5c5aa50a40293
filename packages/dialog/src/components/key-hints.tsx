import type { ReactElement } from 'react';
import type { Line } from '../text/line.ts';
import { TextLines } from './text-line.tsx';

export const KEY_HINTS_HEIGHT = 2;

/** The foot of a prompt: each key, and what it does. */
export function KeyHints({ hints }: { readonly hints: Readonly<Record<string, string>> }): ReactElement {
  const line = Object.entries(hints).flatMap(([key, effect], index): Line => [
    { text: index === 0 ? '' : ' · ', tone: 'faint' },
    { text: key },
    { text: ` ${effect}`, tone: 'faint' },
  ]);
  return <TextLines lines={[[], line]} />;
}
