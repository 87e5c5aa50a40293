export { applyChanges, applyEdits, type Change, type FileEdit } from './changes.ts';
export { removalEdits, switchEdit, withdrawalEdits, type Choices } from './choices.ts';
export { planChoices, type ChoicesPlan, type Obstacle } from './plan-choices.ts';
export { knownAnswers, planReset, planRevoke, type Reset, type ResetPlan } from './reset.ts';
