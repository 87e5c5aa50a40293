// What holds for every server of a project. A command that judges no stored server, as `add`, needs only this.
import { mayGrant } from '../approval/approval.ts';
import type { Environment } from '../connection/launch-types.ts';
import { lockdownOf, policyJudge, type Lockdown, type PolicyJudge } from '../policy/policy.ts';
import { withoutMistyped } from './settings-types.ts';
import { layersOf, type Layer } from './settings.ts';
import type { Snapshot } from './snapshot.ts';
import { trustOf, type Trust } from '../approval/trust.ts';
import { environmentOf } from '../servers/variables.ts';

export interface Conditions {
  readonly snapshot: Snapshot;
  readonly layers: readonly Layer[];
  readonly trust: Trust;
  /** The environment in which variables expand and servers run. */
  readonly env: Environment;
  readonly lockdown?: Lockdown;
  readonly blockedBy: PolicyJudge;
}

export function conditionsOf(snapshot: Snapshot): Conditions {
  const layers = layersOf(snapshot);
  const trust = trustOf(snapshot);
  const env = environmentOf(snapshot, withoutMistyped(layers));
  const granting = layers.filter((layer) => mayGrant(layer, snapshot, trust));
  const blockedBy = policyJudge(layers, granting, env);
  return { snapshot, layers, trust, env, lockdown: lockdownOf(snapshot, layers), blockedBy };
}
