export { isTracked } from './coverage.ts';
export { floatingPackages, looseEndsOf } from './loose-ends.ts';
export { pinEdit } from './pin-edits.ts';
export { pinsProblem } from './pins-file.ts';
export {
  differenceFromPins,
  pinsOf,
  variableField,
  wasPinnedEntryOnly,
  type FileChange,
  type ShowVariable,
} from './pins.ts';
