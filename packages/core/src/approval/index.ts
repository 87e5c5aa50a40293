export { looseName } from './approval.ts';
export { approvedOnTrust, asTrusted, awaitingReview, needsTrust, unpinned } from './awaiting.ts';
export { decideAsClaudeCode, gatedNames } from './claude-view.ts';
export { deciding, type Claim, type Fact, type Reason } from './fact.ts';
export { differenceFromPin, pinChanges, pinsProblem } from './pins.ts';
export type { Answer, Field, FieldChange, Review, ReviewCard, ReviewOutcome } from './review-types.ts';
export { trustOf } from './trust.ts';
