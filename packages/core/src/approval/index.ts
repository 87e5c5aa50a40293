export { looseName } from './approval.ts';
export { approvedOnTrust, awaitingReview, unconfirmed, type Approver } from './awaiting.ts';
export { decideAsClaudeCode } from './claude-view.ts';
export { deciding, type Claim, type Fact, type Reason } from './fact.ts';
export {
  asksForTrust,
  choicesFrom,
  fingerprintOf,
  hasQuestions,
  NO_REPLIES,
  questionsOf,
  withOutcome,
  type Question,
  type Replies,
} from './questions.ts';
export { repositoryCommands } from './repository-commands.ts';
export type {
  Answer,
  Field,
  FieldChange,
  FileDiff,
  Review,
  ReviewCard,
  ReviewOutcome,
  ReviewReason,
  ShownDefinition,
} from './review-types.ts';
export { isTrustedHere, trustOf } from './trust.ts';
