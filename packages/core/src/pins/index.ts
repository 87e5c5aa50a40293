export { digestOf } from './coverage.ts';
export { floatingPackages, looseEndsOf, type LooseEnds } from './loose-ends.ts';
export { pinEdit, withFormat1Pins } from './pin-edits.ts';
export { isEntryOnly, pinsProblem } from './pins-file.ts';
export { differenceFrom, differenceFromPins, newPin, pinsOf, type Difference, type FileChange } from './pins.ts';
