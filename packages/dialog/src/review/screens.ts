import type { Answer, Review, ReviewCard } from '@mcpctl/core';

export type Screen =
  | { readonly kind: 'trust'; readonly folder: string }
  | { readonly kind: 'server'; readonly card: ReviewCard; readonly position: number };

export type Action = 'distrust' | 'trust' | 'approve-all' | Answer;

export function screensOf({ untrustedFolder, cards }: Review): Screen[] {
  const servers = cards.map((card, position): Screen => ({ kind: 'server', card, position }));
  return untrustedFolder === undefined ? servers : [{ kind: 'trust', folder: untrustedFolder }, ...servers];
}

/** In the order shown. Putting off a server that settings approve already would let it run, so that is not offered. */
export function actionsOf(screen: Screen): Action[] {
  if (screen.kind === 'trust') return ['distrust', 'trust'];
  const decisive: Action[] = ['approve', 'approve-all', 'reject'];
  return screen.card.reason === 'pending' ? [...decisive, 'later'] : decisive;
}

/** The action that lets nothing run. */
export function safeAction(screen: Screen): Action {
  if (screen.kind === 'trust') return 'distrust';
  return screen.card.reason === 'pending' ? 'later' : 'reject';
}
