import type { Environment } from '../connection/launch-types.ts';
import { mapValues, objectAt } from '../json.ts';
import { mergedObject, type Layer } from '../snapshot/settings.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';

/** The environment that servers see. A repository's settings have no say in it. */
export function environmentOf(
  { platform, env, state }: Pick<Snapshot, 'platform' | 'env' | 'state'>,
  layers: readonly Layer[],
): Environment {
  const overlay = { ...objectAt(state.value, ['env']), ...mergedObject(layers, 'env') };
  const texts = Object.entries(overlay).filter(([, value]) => typeof value !== 'object');
  return joinEnvironments(platform, env, mapValues(Object.fromEntries(texts), String));
}

/** Later variables replace earlier ones. On Windows their names ignore case, also when one is looked up. */
export function joinEnvironments(platform: NodeJS.Platform, ...parts: readonly Environment[]): Environment {
  if (platform !== 'win32') return Object.assign({}, ...parts) as Environment;
  const byCapitals = new Map(
    parts.flatMap((part) => Object.entries(part)).map((variable) => [variable[0].toUpperCase(), variable]),
  );
  const spelled = (name: string | symbol): string | symbol => byCapitals.get(String(name).toUpperCase())?.[0] ?? name;
  return new Proxy(Object.fromEntries(byCapitals.values()), {
    get: (env, name): unknown => Reflect.get(env, spelled(name)),
    getOwnPropertyDescriptor: (env, name) => Reflect.getOwnPropertyDescriptor(env, spelled(name)),
  });
}

/** How Claude Code reads a variable that switches something on. */
export function isSwitchedOn(value: string | undefined): boolean {
  return ['1', 'true', 'yes', 'on'].includes(value?.trim().toLowerCase() ?? '');
}
