// What holds for every server of a project. A command that judges no stored server, as `add`, needs only this.
import { trustOf, type Trust } from '../approval/trust.ts';
import type { Environment } from '../connection/launch-types.ts';
import { lockdownOf, policyJudge, type Lockdown, type PolicyJudge } from '../policy/policy.ts';
import { environmentOf } from '../servers/environment.ts';
import { layersOf } from './layers.ts';
import type { Layer } from './settings.ts';
import type { Config, Snapshot } from './snapshot.ts';

export interface Conditions<Files extends Config = Snapshot> {
  readonly snapshot: Files;
  readonly layers: readonly Layer[];
  readonly trust: Trust;
  /** The environment in which variables expand and servers run. */
  readonly env: Environment;
  readonly lockdown?: Lockdown;
  readonly blockedBy: PolicyJudge;
}

export function conditionsOf<Files extends Config>(snapshot: Files): Conditions<Files> {
  const layers = layersOf(snapshot);
  const env = environmentOf(snapshot, layers);
  const lockdown = lockdownOf(snapshot, layers);
  return { snapshot, layers, trust: trustOf(snapshot), env, lockdown, blockedBy: policyJudge(layers, env) };
}
