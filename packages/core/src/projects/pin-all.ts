// Pins the approvals of many projects in one edit.
import { fingerprintOf } from '../approval/questions.ts';
import type { Decision, Server } from '../decide.ts';
import type { FileEdit } from '../edits/changes.ts';
import { objectAt } from '../json.ts';
import { pinEdit } from '../pins/pin-edits.ts';
import { PINS_VERSION } from '../pins/pins-file.ts';

export interface Unpinned {
  readonly server: Server;
  readonly decision: Decision;
  /** Differs if the project does, or anything that the pin would cover. */
  readonly fingerprint: string;
}

export function unpinnedApprovals(decisions: readonly Decision[], isWanted: (server: Server) => boolean): Unpinned[] {
  const found = new Map<string, Unpinned>();
  for (const decision of decisions) {
    const servers = decision.repositoryServers.filter((server) => lacksPin(server) && isWanted(server));
    for (const server of servers) {
      const fingerprint = decision.snapshot.folders.project + fingerprintOf([server], decision);
      if (!found.has(fingerprint)) found.set(fingerprint, { server, decision, fingerprint });
    }
  }
  return [...found.values()];
}

/** Whether it is approved and could start, with nothing to notice a change. */
export function lacksPin({ state, approval }: Server): boolean {
  return state !== 'blocked' && approval?.state === 'approved' && !approval.isPinned;
}

/** Each pin is added to the result of the last, because worktrees share their project's table. */
export function pinAll(approvals: readonly Unpinned[]): FileEdit[] {
  const file = approvals[0]?.decision.snapshot.pins;
  if (!file) return [];
  const projects = { ...objectAt(file.value, ['projects']) };
  const pins = { ...file, value: { projects } };
  for (const { server, decision } of approvals) {
    // Without the other servers, whose pins of format 1 would be completed unseen.
    const alone = { ...decision, repositoryServers: [server], snapshot: { ...decision.snapshot, pins } };
    for (const change of pinEdit(alone, { pin: [server] }).changes) {
      const [, folder] = change.path;
      if (change.op === 'set' && folder !== undefined) projects[folder] = change.value;
    }
  }
  // One change, as each change copies the table of all projects.
  const changes = [
    { op: 'set', path: ['version'], value: PINS_VERSION },
    { op: 'set', path: ['projects'], value: projects },
  ] as const;
  return [{ file, changes }];
}
