export { planBlock, planUnblock, ruleText, type BlockPlan } from './deny-rules.ts';
export { isMatch, shownTarget } from './matching.ts';
export { lacksPin, pinAll, unpinnedApprovals, type Unpinned } from './pin-all.ts';
export { sightingsIn, type Sighting } from './sightings.ts';
