import { describe, expect, test } from '@jest/globals';
import type { Review, ReviewOutcome } from '@mcpctl/core';
import fc from 'fast-check';
import type { Key } from '../terminal/keys.ts';
import type { Step } from '../terminal/prompt.ts';
import { card } from '../testing/cards.ts';
import { screensOf } from './screens.ts';
import { open, update, type ReviewState } from './state.ts';

const PENDING: Review = { cards: [card('a'), card('b'), card('c')] };
const UNTRUSTED: Review = { untrustedFolder: '/shop', cards: [card('a', { reason: 'approved-on-trust' }), card('b')] };

/** `keys` holds the names of keys, separated by spaces. */
function after(review: Review, keys: string): Step<ReviewState, ReviewOutcome> {
  const screens = screensOf(review);
  let step: Step<ReviewState, ReviewOutcome> = { state: open(screens[0]!) };
  for (const name of keys.split(' ').filter(Boolean)) {
    if ('state' in step) step = update(screens, step.state, { name, text: 'y' } as Key, { height: 10, total: 25 });
  }
  return step;
}

function answered(answers: Record<string, string>, rest = {}) {
  const defaults = { kind: 'answered', trust: false, approveFuture: false };
  return { result: { ...defaults, answers: new Map(Object.entries(answers)), ...rest } };
}

describe('focus', () => {
  test.each([
    ['', 'later'],
    ['up', 'reject'],
    ['down', 'approve'],
    ['down down', 'approve-all'],
    ['down up', 'later'],
    ['down text', 'later'],
    ['down return', 'later'],
    ['down return left', 'approve'],
    ['up return down return left left return', 'approve'],
    ['down left', 'approve'],
  ])('after "%s" is on %s', (keys, focus) => {
    expect(after(PENDING, keys)).toMatchObject({ state: { focus } });
  });

  test.each([
    'pending',
    'changed',
    'changed-variables',
    'unpinned',
    'approved-by-repository',
    'approved-on-trust',
  ] as const)('meets the same choices in the same places for a server that is %s', (reason) => {
    const review = { cards: [card('a', { reason })] };
    expect(['', 'down', 'down down', 'up'].map((keys) => after(review, keys))).toMatchObject(
      ['later', 'approve', 'approve-all', 'reject'].map((focus) => ({ state: { focus } })),
    );
  });
});

describe('answers', () => {
  test('are given together after the last server', () => {
    expect(after(PENDING, 'down return up return return')).toEqual(answered({ a: 'approve', b: 'reject', c: 'later' }));
  });

  test('can be changed after going back', () => {
    expect(after(PENDING, 'down return left up up return escape')).toEqual(answered({ a: 'reject' }));
  });

  test('leave out the servers that Esc cut off, whatever is focused', () => {
    expect(after(PENDING, 'up return down escape')).toEqual(answered({ a: 'reject' }));
  });

  test('to Approve all cover this server and the unanswered ones, and spare earlier answers', () => {
    expect(after(PENDING, 'up return down down return')).toEqual(
      answered({ a: 'reject', b: 'approve', c: 'approve' }, { approveFuture: true }),
    );
    expect(after(PENDING, 'up return up return left left up return')).toEqual(
      answered({ a: 'approve', b: 'reject', c: 'approve' }, { approveFuture: true }),
    );
  });

  test('never approve or trust unless Up or Down was pressed', () => {
    const keys = fc.array(fc.constantFrom('text', 'return', 'space', 'left', 'backspace', 'end', 'tab', 'escape'));
    fc.assert(
      fc.property(fc.constantFrom(PENDING, UNTRUSTED), keys, (review, names) => {
        const step = after(review, `${names.join(' ')} escape`);
        if (!('result' in step) || step.result.kind !== 'answered') return review === UNTRUSTED;
        return !step.result.trust && ![...step.result.answers.values()].includes('approve');
      }),
      { seed: 1 },
    );
  });
});

describe('trust', () => {
  test.each(['return', 'escape', 'down escape', 'down text return', 'down return left up return'])(
    'is declined by "%s"',
    (keys) => {
      expect(after(UNTRUSTED, keys)).toEqual({ result: { kind: 'trust-declined' } });
    },
  );

  test('comes with the answers that follow it', () => {
    expect(after(UNTRUSTED, 'down return up return return')).toEqual(
      answered({ a: 'reject', b: 'later' }, { trust: true }),
    );
  });

  test('ends the review when there is no server to ask about', () => {
    expect(after({ ...UNTRUSTED, cards: [] }, 'down return')).toEqual(answered({}, { trust: true }));
  });

  test('is shown as the earlier answer on going back', () => {
    expect(after(UNTRUSTED, 'down return left')).toMatchObject({ state: { focus: 'trust' } });
  });
});

test.each([
  ['pagedown', 9],
  ['space space', 15],
  ['end pageup', 6],
  ['end home', 0],
  ['pageup', 0],
  ['end return', 0],
])('after "%s" the text starts at row %d', (keys, top) => {
  expect(after(PENDING, keys)).toMatchObject({ state: { top } });
});

test.each([
  ['tab', true],
  ['tab tab', false],
  ['tab return', false],
  ['tab return left', false],
])('after "%s", whether secrets are shown is %s', (keys, isRevealed) => {
  expect(after(PENDING, keys)).toMatchObject({ state: { isRevealed } });
});
