export { digestOf } from './coverage.ts';
export { floatingPackages, looseEndsOf, type LooseEnds } from './loose-ends.ts';
export { pinEdit, withFormat1Pins } from './pin-edits.ts';
export { pinsProblem } from './pins-file.ts';
export {
  differenceFrom,
  differenceFromPins,
  newPin,
  pinsOf,
  variableField,
  wasPinnedEntryOnly,
  type Difference,
  type FileChange,
  type ShowVariable,
} from './pins.ts';
