import type { Place } from '../snapshot/snapshot.ts';

/** What a key in a file says about a server. */
export type Claim =
  | 'approves'
  | 'approves-all'
  | 'cancels-approve-all'
  | 'rejects'
  | 'unreadable'
  | 'pins'
  | 'pins-another'
  | 'disables'
  | 'denies'
  | 'allows-others'
  | 'locks-down'
  | 'safe-mode';

/** Why a fact did not decide. */
export type Reason =
  | 'rejection'
  | 'stronger-setting'
  | 'named-approval'
  | 'unreadable-settings'
  | 'changed'
  | 'untrusted-folder'
  | 'mistyped-file'
  | 'other-rule';

/** One piece of the evidence behind a server's state. */
export interface Fact extends Place {
  readonly claim: Claim;
  readonly outcome: 'decided' | 'lost' | 'ignored';
  readonly reason?: Reason;
}

export function decided(claim: Claim, { file, path }: Place): Fact {
  return { claim, file, path, outcome: 'decided' };
}

/** The same facts, with those that decided now beaten. */
export function overruled(facts: readonly Fact[], reason: Reason): Fact[] {
  return facts.map((fact) => (fact.outcome === 'decided' ? { ...fact, outcome: 'lost', reason } : fact));
}

export function deciding(facts: readonly Fact[]): Fact[] {
  return facts.filter(({ outcome }) => outcome === 'decided');
}
