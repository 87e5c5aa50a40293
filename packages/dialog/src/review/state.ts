// What each key does in the review, as a pure function.
import type { Answer, ReviewOutcome } from '@mcpctl/core';
import { moveFocus } from '../components/choice-list.tsx';
import type { Key } from '../terminal/keys.ts';
import type { Step } from '../terminal/prompt.ts';
import { scroll, type Viewport } from '../text/viewport.ts';
import { actionsOf, safeAction, type Action, type Screen } from './screens.ts';

export interface ReviewState {
  readonly screen: Screen;
  readonly focus: Action;
  /** The first row of the screen's text that is in view. */
  readonly top: number;
  /** Whether masked values are shown. Each screen opens with them hidden. */
  readonly isRevealed: boolean;
  readonly trust: boolean;
  readonly answers: ReadonlyMap<string, Answer>;
}

type Answered = Pick<ReviewState, 'trust' | 'answers'>;
type ReviewStep = Step<ReviewState, ReviewOutcome>;

/** A screen as it opens: on the earlier answer if there is one, or else on the safe choice. */
export function open(screen: Screen, { trust, answers }: Answered = { trust: false, answers: new Map() }): ReviewState {
  const earlier = screen.kind === 'server' ? answers.get(screen.card.name) : trust ? 'trust' : undefined;
  return { screen, focus: earlier ?? safeAction(screen), top: 0, isRevealed: false, trust, answers };
}

export function update(screens: readonly Screen[], state: ReviewState, key: Key, viewport: Viewport): ReviewStep {
  const { screen, focus } = state;
  switch (key.name) {
    case 'up':
    case 'down': {
      const actions = actionsOf(screen);
      return {
        state: { ...state, focus: actions[moveFocus(actions.indexOf(focus), key.name, actions.length)] ?? focus },
      };
    }
    case 'pageup':
    case 'pagedown':
    case 'space':
    case 'home':
    case 'end':
      return { state: { ...state, top: scroll(state.top, key.name, viewport) } };
    case 'tab':
      return { state: { ...state, isRevealed: !state.isRevealed } };
    case 'left': {
      const previous = screens[screens.indexOf(screen) - 1];
      return { state: previous ? open(previous, state) : state };
    }
    case 'return':
      return choose(screens, state);
    case 'escape':
      return screen.kind === 'trust' ? { result: { kind: 'trust-declined' } } : finish(state);
    case 'text':
    case 'backspace':
      // Text was meant for something else, and so is the Enter that may follow it.
      return { state: { ...state, focus: safeAction(screen) } };
  }
}

function choose(screens: readonly Screen[], { screen, focus, trust, answers }: ReviewState): ReviewStep {
  const advance = (answered: Answered): ReviewStep => {
    const next = screens[screens.indexOf(screen) + 1];
    return next ? { state: open(next, answered) } : finish(answered);
  };
  const answering = (chosen: readonly Screen[], answer: Answer): Answered => {
    const names = chosen.flatMap((each) => (each.kind === 'server' ? [each.card.name] : []));
    return { trust, answers: new Map([...answers, ...names.map((name) => [name, answer] as const)]) };
  };
  switch (focus) {
    case 'distrust':
      return { result: { kind: 'trust-declined' } };
    case 'trust':
      return advance({ trust: true, answers });
    case 'approve-all': {
      const unanswered = screens.filter((each) => each.kind === 'server' && !answers.has(each.card.name));
      return finish(answering([screen, ...unanswered], 'approve'), { approveFuture: true });
    }
    case 'approve':
    case 'reject':
    case 'later':
      return advance(answering([screen], focus));
  }
}

function finish({ trust, answers }: Answered, { approveFuture } = { approveFuture: false }): ReviewStep {
  return { result: { kind: 'answered', trust, answers, approveFuture } };
}
