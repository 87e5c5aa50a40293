import type { ReviewCard, ReviewReason } from '@mcpctl/core';
import type { Choice } from '../components/choice-list.tsx';
import { plural, withCommas } from '../text/numbers.ts';
import { actionsOf, serverCount, type Action } from './screens.ts';
import type { ReviewState } from './state.ts';

const PUT_OFF: Readonly<Record<ReviewReason, string>> = {
  pending: 'ask again next time',
  changed: 'keep it blocked, and ask again',
  'changed-variables': 'keep them blocked, and ask again',
  unpinned: 'leave it with no pin, and ask again',
  'approved-by-repository': 'ask again next time',
  'approved-on-trust': 'leave the folder untrusted',
};

/** The screen's choices, each with what would follow from it. */
export function choicesOf({ screen, answers }: ReviewState, cards: readonly ReviewCard[]): Choice[] {
  // The setting behind `Approve all` also reaches most servers that were put off, so those are counted.
  const isReached = ({ name, needsOwnAnswer }: ReviewCard): boolean =>
    !answers.has(name) || (answers.get(name) === 'later' && !needsOwnAnswer);
  const others = serverCount(
    cards.filter((card) => screen.kind === 'server' && card !== screen.card && isReached(card)),
  );
  const isSeveral = screen.kind === 'server' && serverCount([screen.card]) > 1;
  const [it, these] = isSeveral ? ['them', 'these'] : ['it', 'this'];
  const choices: Record<Action, Choice> = {
    distrust: { label: "Don't trust", detail: 'save nothing' },
    trust: {
      label: 'Trust this folder',
      detail: cards.length > 0 ? `then review ${plural(serverCount(cards), 'server')}` : undefined,
    },
    approve: { label: 'Approve', detail: `let ${it} run in this project` },
    'approve-all': {
      label: 'Approve all',
      detail: `${these}${others > 0 ? `, ${withCommas(others)} more` : ''} and all future servers here`,
    },
    reject: { label: 'Reject', detail: `keep ${it} from running here` },
    later: { label: 'Decide later', detail: screen.kind === 'server' ? PUT_OFF[screen.card.reason] : undefined },
  };
  return actionsOf(screen).map((action) => choices[action]);
}
