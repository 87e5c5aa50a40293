import { awaitingReview, type Server } from '@mcpctl/core';
import { styled, type Line, type Style } from '../terminal/output.ts';
import type { Saved } from '../approval/save-choices.ts';
import { someOf } from './phrases.ts';
import { whereSaved } from './writes.ts';

const MOST_NAMES = 30;

/** What the review saved, and where. */
export function reviewSummary(saved: Saved): Line[] {
  const { choices, after, alsoApproved, written } = saved;
  const { approve = [], reject = [], approveFuture, trust, mayAwaitTrust } = choices;
  const waiting = awaitingReview(after);
  return [
    ...(trust ? [[styled('green', '✔ Trusted'), ` ${after.snapshot.folders.project}`]] : []),
    ...named('green', '✔ Approved', [...approve, ...alsoApproved]),
    ...(approveFuture ? [[styled('green', '✔ Approved'), ' every server that this project adds later']] : []),
    ...named('red', '✘ Rejected', reject),
    ...named(
      'yellow',
      '⏸ Still pending',
      waiting.filter(({ state }) => state === 'pending'),
    ),
    ...named(
      'yellow',
      '⏸ Still changed',
      waiting.filter(({ state }) => state === 'changed'),
    ),
    ...(mayAwaitTrust
      ? ['Trust was not saved, because servers that you have not reviewed would start. Run `mcpctl` to finish.']
      : []),
    ...(written.length > 0 ? whereSaved(saved) : ['Nothing was saved.']),
  ];
}

function named(style: Style, label: string, servers: readonly Server[]): Line[] {
  const names = servers.map(({ name }) => name);
  return names.length > 0 ? [[styled(style, label), ` ${someOf(names, MOST_NAMES)}`]] : [];
}
