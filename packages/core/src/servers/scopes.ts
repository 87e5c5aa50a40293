// Everything in which the sources of servers differ. A new source gets a row here, and the type checker asks for the rest.
import type { OptionalSource } from '../snapshot/snapshot.ts';

export type PluginScope = 'plugin' | 'skills-plugin' | 'marketplace-plugin';
export type Scope = PluginScope | 'user' | 'project' | 'local' | 'provided' | 'enterprise' | 'agent';

/** The scopes that `add`, `move` and `remove` change. */
export type WritableScope = OptionalSource;

export type LockdownKind = 'enterprise' | 'plugin-only';

export interface ScopeRules {
  /** Who chooses what its servers run. */
  readonly owner: 'user' | 'repository' | 'organization';
  readonly isPlugin: boolean;
  /** What approves its servers: the three keys, or, where Claude Code ignores those, a pin alone. */
  readonly approvedBy?: 'keys' | 'pin';
  /** What waits for trust: its stdio servers, for trust in any folder around this one, or all, for the project's own. */
  readonly waitsForTrust?: 'commands' | 'all';
  /** When `claude mcp list` shows its servers. */
  readonly listed: 'always' | 'once-trusted' | 'never';
  /** Its servers stand beside others of the same name, and neither hide them nor give way. */
  readonly hasOwnNames?: boolean;
  /** The kinds of lockdown that leave it alone. */
  readonly survives?: readonly LockdownKind[];
  /** Which of its servers need not be on an allow list. */
  readonly exemptFromAllowList?: 'all' | 'without-variables';
  /** Its servers must be https, and the user may not see their paths or headers. */
  readonly isConfidential?: boolean;
  /** Where its `headersHelper` runs. One that runs in the project needs trust. */
  readonly helperFolder: 'project' | 'config' | 'plugin';
  /** Whether that helper inherits variables with secret names. */
  readonly helperGetsSecrets?: boolean;
}

const PLUGIN = { isPlugin: true, survives: ['plugin-only'], helperFolder: 'plugin' } as const;
const REPOSITORY_PLUGIN = { ...PLUGIN, owner: 'repository', waitsForTrust: 'all', listed: 'once-trusted' } as const;
const CONFIGURED = { isPlugin: false, listed: 'always', helperFolder: 'config', helperGetsSecrets: true } as const;
const ORGANIZATION = {
  ...CONFIGURED,
  owner: 'organization',
  waitsForTrust: 'commands',
  survives: ['enterprise', 'plugin-only'],
} as const;

export const SCOPES: Readonly<Record<Scope, ScopeRules>> = {
  plugin: { ...PLUGIN, owner: 'user', waitsForTrust: 'commands', listed: 'always' },
  'skills-plugin': { ...REPOSITORY_PLUGIN, approvedBy: 'keys' },
  'marketplace-plugin': { ...REPOSITORY_PLUGIN, approvedBy: 'pin' },
  user: { ...CONFIGURED, owner: 'user', waitsForTrust: 'commands' },
  project: { owner: 'repository', isPlugin: false, approvedBy: 'keys', listed: 'always', helperFolder: 'project' },
  local: { ...CONFIGURED, owner: 'user', helperFolder: 'project' },
  provided: { ...ORGANIZATION, exemptFromAllowList: 'all', isConfidential: true },
  enterprise: { ...ORGANIZATION, exemptFromAllowList: 'without-variables' },
  agent: {
    owner: 'repository',
    isPlugin: false,
    approvedBy: 'pin',
    waitsForTrust: 'all',
    listed: 'never',
    hasOwnNames: true,
    helperFolder: 'project',
  },
};

export const WRITABLE_SCOPES: readonly WritableScope[] = ['local', 'project', 'user'];

export function isWritable(scope: Scope): scope is WritableScope {
  return WRITABLE_SCOPES.some((each) => each === scope);
}

/** Whether a repository brings this server, so that it needs approval. */
export function isFromRepository({ scope }: { readonly scope: Scope }): boolean {
  return SCOPES[scope].owner === 'repository';
}

/** Whether Claude Code would start this server unasked, so that only its pin approves it. */
export function isApprovedByPin({ scope }: { readonly scope: Scope }): boolean {
  return SCOPES[scope].approvedBy === 'pin';
}
