import type { ReactElement } from 'react';
import { plainText, type Line } from '../text/line.ts';
import { widthOf } from '../text/width.ts';
import { TextLine } from './text-line.tsx';

interface RuleProps {
  readonly caption: Line;
  readonly width: number;
}

export function Rule({ caption, width }: RuleProps): ReactElement {
  const start: Line = caption.length > 0 ? [{ text: '── ', tone: 'faint' }, ...caption, { text: ' ' }] : [];
  const rest = '─'.repeat(Math.max(0, width - widthOf(plainText(start))));
  return <TextLine line={[...start, { text: rest, tone: 'faint' }]} />;
}
