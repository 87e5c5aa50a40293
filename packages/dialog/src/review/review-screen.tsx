import type { Review } from '@mcpctl/core';
import { Box } from 'ink';
import type { ReactElement } from 'react';
import { ChoiceList } from '../components/choice-list.tsx';
import { KeyHints } from '../components/key-hints.tsx';
import { Rule } from '../components/rule.tsx';
import { TextLines } from '../components/text-line.tsx';
import type { Line } from '../text/line.ts';
import { plural, withCommas } from '../text/numbers.ts';
import { clampTop, type Viewport } from '../text/viewport.ts';
import { choicesOf } from './choices.ts';
import type { Page } from './page.ts';
import { actionsOf, type Screen } from './screens.ts';
import type { ReviewState } from './state.ts';
import { shortName } from './strip.ts';

interface ReviewScreenProps {
  readonly review: Review;
  readonly state: ReviewState;
  readonly page: Page;
}

export function ReviewScreen({ review, state, page }: ReviewScreenProps): ReactElement {
  const { screen } = state;
  const { width, viewport } = page;
  const top = clampTop(state.top, viewport);
  return (
    <Box flexDirection="column">
      {screen.kind === 'server' && <TextLines lines={page.strip.lines(screen.card, state.answers)} />}
      <Rule caption={title(screen, review)} width={width} />
      <TextLines lines={page.body.slice(top, top + viewport.height)} />
      <Rule caption={outOfSight(top, viewport)} width={width} />
      <ChoiceList choices={choicesOf(state, review.cards)} focus={actionsOf(screen).indexOf(state.focus)} />
      {page.hasKeyHints && <KeyHints hints={hintsOf(state)} />}
      {page.hasTabHint && <TextLines lines={[tabHint(state)]} />}
    </Box>
  );
}

function title(screen: Screen, { cards }: Review): Line {
  if (screen.kind === 'trust') return [{ text: 'Do you trust this folder?', tone: 'accent' }];
  const progress = cards.length > 1 ? ` (${withCommas(screen.position + 1)} of ${withCommas(cards.length)})` : '';
  return [
    { text: shortName(screen.card), tone: 'accent' },
    { text: progress, tone: 'faint' },
  ];
}

/** It sits right above the choices, where it is read before an answer is given. */
function outOfSight(top: number, { height, total }: Viewport): Line {
  const below = total - top - height;
  const notes = [
    ...(below > 0 ? [`↓ ${plural(below, 'more line')}: Space or PgDn`] : []),
    ...(top > 0 ? [`↑ ${withCommas(top)} above: PgUp`] : []),
  ];
  return notes.length > 0 ? [{ text: notes.join(' · '), tone: 'caution' }] : [];
}

function tabHint({ isRevealed }: ReviewState): Line {
  return [{ text: 'Tab' }, { text: isRevealed ? ' mask the secrets again' : ' show what is masked', tone: 'faint' }];
}

function hintsOf({ screen, trust }: ReviewState): Record<string, string> {
  const always = { '↑↓': 'move', Enter: 'choose' };
  if (screen.kind === 'trust') return { ...always, Esc: 'leave' };
  return { ...always, ...((trust || screen.position > 0) && { '←': 'back' }), Esc: 'save and leave' };
}
