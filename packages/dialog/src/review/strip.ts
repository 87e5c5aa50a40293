// The overview above each server: a tally, and the names with their answers so far.
import type { Answer, ReviewCard } from '@mcpctl/core';
import type { Line, Tone } from '../text/line.ts';
import { plural, withCommas } from '../text/numbers.ts';
import { topAround } from '../text/viewport.ts';
import { visible } from '../text/visible.ts';
import { widthOf } from '../text/width.ts';
import { shorten } from '../text/wrap.ts';
import { serverCount } from './screens.ts';

const NAME_WIDTH = 28;
/** The mark and the space before a name, and the gap after it. */
const CHIP_EXTRA = 4;

const ANSWERS: Record<Answer, { readonly mark: string; readonly word: string; readonly tone: Tone }> = {
  approve: { mark: '✓', word: 'approved', tone: 'good' },
  reject: { mark: '✗', word: 'rejected', tone: 'bad' },
  later: { mark: '?', word: 'put off', tone: 'caution' },
};
const UNANSWERED = { mark: '·', tone: 'faint' } as const;
const CURRENT = { mark: '▸', tone: 'accent' } as const;

export interface Strip {
  readonly height: number;
  lines(current: ReviewCard, answers: ReadonlyMap<string, Answer>): Line[];
}

export function shortName({ name }: ReviewCard): string {
  return shorten(visible(name), NAME_WIDTH);
}

/** Of the rows of names, at most `maxRows` around the current server are shown. A lone server needs no overview. */
export function layOutStrip(cards: readonly ReviewCard[], width: number, maxRows: number): Strip {
  if (cards.length < 2 || maxRows < 1) return { height: 0, lines: () => [] };
  const rows = pack(cards, width - `+${withCommas(cards.length)}`.length);
  const shownRows = Math.min(rows.length, maxRows);
  return {
    height: shownRows + 2,
    lines(current, answers) {
      const currentRow = rows.findIndex((row) => row.includes(current));
      const first = topAround(currentRow, { height: shownRows, total: rows.length });
      const following = rows.slice(first + shownRows).flat().length;
      const names = rows.slice(first, first + shownRows).map((row) =>
        row.map((card) => {
          const answer = answers.get(card.name);
          const { mark, tone } = card === current ? CURRENT : answer ? ANSWERS[answer] : UNANSWERED;
          return { text: `${mark} ${shortName(card)}  `, tone };
        }),
      );
      if (following > 0) names.at(-1)?.push({ text: `+${withCommas(following)}`, tone: 'faint' });
      return [tally(cards, answers), ...names, []];
    },
  };
}

function pack(cards: readonly ReviewCard[], width: number): ReviewCard[][] {
  const rows: ReviewCard[][] = [];
  let used = Infinity;
  for (const card of cards) {
    const chipWidth = widthOf(shortName(card)) + CHIP_EXTRA;
    if (used + chipWidth > width) {
      rows.push([]);
      used = 0;
    }
    rows.at(-1)?.push(card);
    used += chipWidth;
  }
  return rows;
}

/** It doubles as the key to the marks. */
function tally(cards: readonly ReviewCard[], answers: ReadonlyMap<string, Answer>): Line {
  const parts = Object.entries(ANSWERS).flatMap(([answer, { mark, word, tone }]) => {
    const amount = serverCount(cards.filter(({ name }) => answers.get(name) === answer));
    return amount > 0 ? [{ text: `  ${mark} ${withCommas(amount)} ${word}`, tone }] : [];
  });
  return [{ text: plural(serverCount(cards), 'MCP server'), tone: 'strong' }, ...parts];
}
