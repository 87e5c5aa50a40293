import type { Answer, Review, ReviewCard } from '@mcpctl/core';

export type Screen =
  | { readonly kind: 'trust'; readonly folder: string }
  | { readonly kind: 'server'; readonly card: ReviewCard; readonly position: number };

export type Action = 'distrust' | 'trust' | 'approve-all' | Answer;

export function screensOf({ untrustedFolder, cards }: Review): Screen[] {
  const servers = cards.map((card, position): Screen => ({ kind: 'server', card, position }));
  return untrustedFolder === undefined ? servers : [{ kind: 'trust', folder: untrustedFolder }, ...servers];
}

/** In the order shown. Every server has the same, so that the same keys give the same answer on each screen. */
export function actionsOf(screen: Screen): Action[] {
  return screen.kind === 'trust' ? ['distrust', 'trust'] : ['approve', 'approve-all', 'reject', 'later'];
}

/** The action that lets nothing run. */
export function safeAction(screen: Screen): Action {
  return screen.kind === 'trust' ? 'distrust' : 'later';
}

/** One card may ask about several servers. */
export function serverCount(cards: readonly ReviewCard[]): number {
  return cards.flatMap(({ definitions }) => definitions).length;
}
