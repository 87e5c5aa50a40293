export { allowNoServer, hookSwitch, pinnedByGate, watchedPaths, withGate } from './gate-settings.ts';
export { splitHolds, type ListItem } from './hold-marks.ts';
export { hasHolds, holdsFile, planHolds, releaseAllEdit, releaseEdit, type HoldsPlan } from './holds.ts';
export { gatePolicy, joinPolicies, listingPolicy, type GateOptions, type GatePolicy } from './policy.ts';
