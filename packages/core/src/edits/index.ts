export { applyChanges, applyEdits, type Change, type FileEdit } from './changes.ts';
export {
  choiceEdits,
  removalEdits,
  resetEdits,
  switchEdit,
  trustEdit,
  withdrawalEdits,
  type Choices,
} from './choices.ts';
