import { plainText, type Line, type Tone } from '../text/line.ts';
import { widthOf } from '../text/width.ts';
import { wrap } from '../text/wrap.ts';
import type { Row } from './difference.ts';

/** With less room than this beside the labels, values go below them. */
const MIN_VALUE_WIDTH = 20;

export function paragraph(text: string, width: number, tone?: Tone): Line[] {
  return wrap([{ text, tone }], width);
}

/** Values stay in their own column, so that none can pass for a label or a choice. */
export function table(rows: readonly Row[], width: number): Line[] {
  const labelWidth = ({ label }: Row): number => widthOf(plainText(label));
  const column = rows.reduce((widest, row) => Math.max(widest, labelWidth(row)), 0) + 2;
  const isStacked = width - column < MIN_VALUE_WIDTH;
  const indent = isStacked ? 4 : column;
  return rows.flatMap((row) => {
    const lines = wrap(row.value, width - indent).map((line, index): Line => {
      const hasLabel = index === 0 && !isStacked;
      return [...(hasLabel ? row.label : []), { text: ' '.repeat(indent - (hasLabel ? labelWidth(row) : 0)) }, ...line];
    });
    return isStacked ? [row.label, ...lines] : lines;
  });
}
