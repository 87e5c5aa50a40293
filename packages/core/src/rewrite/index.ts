export { floatingIn, type Floating, type Hindrance } from './floating.ts';
export { planFreeze, type FreezePlan, type Frozen } from './freeze.ts';
export { planMove, type MoveObstacle, type MovePlan } from './move.ts';
export { versionFrom } from './npm-versions.ts';
export { scopeEffects, type ScopeEffect } from './scope-effects.ts';
export { isAt } from './is-at.ts';
