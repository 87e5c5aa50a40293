// Everything in which the sources of servers differ. A new source gets a row here, and the type checker asks for the rest.
import type { OptionalSource } from '../snapshot/snapshot.ts';

export type Scope = 'plugin' | 'user' | 'project' | 'local' | 'provided' | 'enterprise';

/** The scopes that `add`, `move` and `remove` change. */
export type WritableScope = OptionalSource;

export interface ScopeRules {
  /** Who chooses what its servers run. A repository's servers need approval. */
  readonly owner: 'user' | 'repository' | 'organization';
  readonly isPlugin: boolean;
}

/** Weakest first. */
export const SCOPES: Readonly<Record<Scope, ScopeRules>> = {
  plugin: { owner: 'user', isPlugin: true },
  user: { owner: 'user', isPlugin: false },
  project: { owner: 'repository', isPlugin: false },
  local: { owner: 'user', isPlugin: false },
  provided: { owner: 'organization', isPlugin: false },
  enterprise: { owner: 'organization', isPlugin: false },
};

export const WRITABLE_SCOPES: readonly WritableScope[] = ['local', 'project', 'user'];
