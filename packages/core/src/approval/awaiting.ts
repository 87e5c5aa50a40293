// What is left for the user to decide.
import { decide, type Decision, type Server } from '../decide.ts';
import { applyEdits } from '../edits/changes.ts';
import { isTracked } from '../pins/coverage.ts';
import { isApprovedByPin } from '../servers/scopes.ts';
import type { ConfigFile, Snapshot } from '../snapshot/snapshot.ts';
import { decideAsClaudeCode } from './claude-view.ts';
import { deciding } from './fact.ts';
import { trustEdit } from './trust.ts';

/** Who stands behind an approval that the user has not confirmed through mcpctl. */
export type Approver = 'user-by-name' | 'user-for-all' | 'repository';

export function asTrusted(snapshot: Snapshot): Snapshot {
  return applyEdits(snapshot, [trustEdit(snapshot, true)]);
}

/** The pending servers that would be used, and all changed ones, as plain `claude` starts even a hidden one. */
export function awaitingReview(decision: Decision): Server[] {
  return decision.repositoryServers.filter(
    (server) => server.state === 'changed' || (server.state === 'pending' && !decision.hiddenBy(server)),
  );
}

/** The servers that trusting the folder would approve, here or in Claude Code. */
export function approvedOnTrust({ snapshot, repositoryServers }: Decision): Server[] {
  const trusted = asTrusted(snapshot);
  const names = new Set<string>();
  for (const judge of [decide, decideAsClaudeCode]) {
    const approved = (world: Snapshot): string[] =>
      judge(world).repositoryServers.flatMap(({ name, approval, state }) =>
        state !== 'blocked' && (approval?.state === 'approved' || approval?.state === 'changed') ? [name] : [],
      );
    const before = new Set(approved(snapshot));
    for (const name of approved(trusted)) if (!before.has(name)) names.add(name);
  }
  return repositoryServers.filter((server) => names.has(server.name) && !isApprovedByPin(server));
}

/** The servers that settings approve and the user has not confirmed, each with who approves it. */
export function unconfirmed(
  { snapshot, repositoryServers }: Decision,
  among: readonly Server[] = repositoryServers,
): Map<Server, Approver> {
  const approvers = new Map<Server, Approver>();
  const isUsers = (file: ConfigFile): boolean => !isRepositorySettings(file, snapshot);
  for (const server of among) {
    const { state, facts = [], isConfirmed } = server.approval ?? {};
    if (state !== 'approved' || isConfirmed) continue;
    // The repository's `true` may be the one that decides, over the user's own.
    const isBlanket = deciding(facts).some(({ claim }) => claim === 'approves-all');
    if (deciding(facts).some(({ claim, file }) => claim === 'approves' && isUsers(file))) {
      approvers.set(server, 'user-by-name');
    } else {
      const own = facts.filter(({ claim, outcome }) => isBlanket && claim === 'approves-all' && outcome !== 'ignored');
      approvers.set(server, own.some(({ file }) => isUsers(file)) ? 'user-for-all' : 'repository');
    }
  }
  return approvers;
}

/** The project's settings are the repository's, and so is a local file that git tracks. */
export function isRepositorySettings(file: ConfigFile, { settings, filesAt }: Snapshot): boolean {
  if (file.kind !== 'project-settings') return false;
  if (file.path === settings.project.path) return true;
  return (filesAt([file.path]).get(file.path) ?? []).some(isTracked);
}
