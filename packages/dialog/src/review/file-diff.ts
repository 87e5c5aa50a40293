import type { FileDiff } from '@mcpctl/core';
import type { Line, Tone } from '../text/line.ts';
import { plural, withCommas } from '../text/numbers.ts';
import { visible } from '../text/visible.ts';
import { wrap } from '../text/wrap.ts';
import { paragraph } from './table.ts';

const TONES: Readonly<Record<string, Tone>> = { '+': 'good', '-': 'bad', '@': 'faint' };

/** The sign has a column of its own, so that the rest of a wrapped line cannot pass for a line of its own. */
export function diffLines({ path, lines, note }: FileDiff, width: number): Line[] {
  return [
    ...heading(path, note, width),
    ...lines.flatMap((line) => {
      const sign = line.charAt(0);
      const tone = TONES[sign];
      if (sign === '@') return paragraph(line, width, tone);
      // Deep indentation is counted too, like any other padding.
      const text = visible(line.slice(1).replaceAll('\t', '  '));
      return wrap([{ text, tone }], width - 2).map((row, index): Line => [
        { text: sign + (index === 0 ? ' ' : '↳'), tone },
        ...row,
      ]);
    }),
  ];
}

export function diffSummary({ path, lines, note }: FileDiff, width: number): Line[] {
  const amount = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length;
  const summary = `${plural(amount('+'), 'line')} added, ${withCommas(amount('-'))} removed (see below)`;
  return heading(path, lines.length > 0 ? summary : note, width);
}

function heading(path: string, remark: string | undefined, width: number): Line[] {
  return wrap([{ text: visible(path), tone: 'strong' }, { text: remark === undefined ? '' : `: ${remark}` }], width);
}
