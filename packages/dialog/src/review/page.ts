// Shares the terminal's rows out. The choices come first, then the text, and the strip and key hints if there is room.
import type { Review } from '@mcpctl/core';
import { KEY_HINTS_HEIGHT } from '../components/key-hints.tsx';
import type { Size } from '../terminal/prompt.ts';
import type { Line } from '../text/line.ts';
import type { Viewport } from '../text/viewport.ts';
import { bodyOf, hasMasks } from './body.ts';
import { actionsOf, type Screen } from './screens.ts';
import type { ReviewState } from './state.ts';
import { layOutStrip, type Strip } from './strip.ts';

const RULES_HEIGHT = 2;
/** Below this height there are neither key hints nor a strip. */
const ROOMY_HEIGHT = 14;
/** The strip gains a row of names with each so many rows of the terminal. */
const ROWS_PER_STRIP_ROW = 7;

export interface Page {
  readonly width: number;
  readonly strip: Strip;
  readonly body: readonly Line[];
  readonly viewport: Viewport;
  readonly hasKeyHints: boolean;
  /** Tab has a row of its own below the other keys, which fill a narrow terminal. */
  readonly hasTabHint: boolean;
}

/** Each screen is laid out when it is first shown. */
export function layOutPages(
  review: Review,
  { width, height }: Size,
): (state: Pick<ReviewState, 'screen' | 'isRevealed'>) => Page {
  const isRoomy = height >= ROOMY_HEIGHT;
  const strip = layOutStrip(review.cards, width, isRoomy ? Math.floor(height / ROWS_PER_STRIP_ROW) : 0);
  const [masked, revealed] = [new Map<Screen, Line[]>(), new Map<Screen, Line[]>()];
  return ({ screen, isRevealed }) => {
    const bodies = isRevealed ? revealed : masked;
    const body = bodies.get(screen) ?? bodyOf(screen, review, width, isRevealed);
    bodies.set(screen, body);
    const above = screen.kind === 'server' ? strip.height : 0;
    const hasTabHint = isRoomy && hasMasks(screen, review);
    const below = actionsOf(screen).length + (isRoomy ? KEY_HINTS_HEIGHT : 0) + Number(hasTabHint);
    const viewport = { height: Math.max(1, height - above - RULES_HEIGHT - below), total: body.length };
    return { width, strip, body, viewport, hasKeyHints: isRoomy, hasTabHint };
  };
}
