import type { Review, ReviewOutcome } from '@mcpctl/core';
import type { Terminal } from '../terminal/prompt.ts';
import { runPrompt } from '../terminal/run-prompt.tsx';
import { layOutPages } from './page.ts';
import { ReviewScreen } from './review-screen.tsx';
import { screensOf } from './screens.ts';
import { open, update, type ReviewState } from './state.ts';

/** Asks for trust if it is needed, then about each server. It saves nothing itself. */
export async function review(questions: Review, terminal: Terminal): Promise<ReviewOutcome> {
  const screens = screensOf(questions);
  const [first] = screens;
  if (!first) return { kind: 'answered', trust: false, answers: new Map(), approveFuture: false };

  const outcome = await runPrompt<ReviewState, ReviewOutcome>(
    {
      initial: open(first),
      layOut(size) {
        const pageOf = layOutPages(questions, size);
        return {
          update: (state, key) => update(screens, state, key, pageOf(state).viewport),
          view: (state) => <ReviewScreen review={questions} state={state} page={pageOf(state)} />,
        };
      },
    },
    terminal,
  );
  return outcome === 'interrupted' ? { kind: outcome } : outcome;
}
