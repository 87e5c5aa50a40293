import type { Context } from '../context.ts';
import { load } from '../load.ts';

/** For shell completion, which inserts a name as it is: so only names that mean nothing to a shell. */
export function completableNames(context: Context, which: 'project' | 'any'): string[] {
  const { repositoryServers, candidates, invalid } = load(context);
  const names = (which === 'project' ? repositoryServers : [...candidates, ...invalid]).map(({ name }) => name);
  return [...new Set(names)].filter((name) => /^\w[\w.@:-]*$/.test(name));
}
