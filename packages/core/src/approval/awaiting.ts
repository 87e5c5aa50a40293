// What is left for the user to decide.
import { applyEdits } from '../edits/changes.ts';
import { trustEdit } from '../edits/choices.ts';
import { decideAsClaudeCode } from './claude-view.ts';
import { decide, type Decision, type Server } from '../decide.ts';
import { isPinned } from './pins.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';

/** Claude Code stores no trust for the home folder, and hears its local settings without. */
export function needsTrust({ trust, snapshot: { folders } }: Decision): boolean {
  return !trust.trusted && folders.cwd !== folders.home;
}

export function asTrusted(snapshot: Snapshot): Snapshot {
  return applyEdits(snapshot, [trustEdit(snapshot, true)]);
}

/** The pending servers that `list` shows, and all changed ones, as plain `claude` starts even a hidden one. */
export function awaitingReview(decision: Decision): Server[] {
  return decision.projectServers.filter(
    (server) => server.state === 'changed' || (server.state === 'pending' && !decision.hiddenBy(server)),
  );
}

/** The project servers that trusting the folder would approve, here or in Claude Code. */
export function approvedOnTrust({ snapshot, projectServers }: Decision): Server[] {
  const names = new Set<string>();
  for (const judge of [decide, decideAsClaudeCode]) {
    const approved = (world: Snapshot): string[] =>
      judge(world).projectServers.flatMap(({ name, approval, state }) =>
        state !== 'blocked' && (approval?.state === 'approved' || approval?.state === 'changed') ? [name] : [],
      );
    const before = new Set(approved(snapshot));
    for (const name of approved(asTrusted(snapshot))) if (!before.has(name)) names.add(name);
  }
  return projectServers.filter(({ name }) => names.has(name));
}

/** The approved servers whose change would go unnoticed. */
export function unpinned({ snapshot, projectServers }: Decision): Server[] {
  return projectServers.filter(({ name, approval }) => approval?.state === 'approved' && !isPinned(snapshot, name));
}
