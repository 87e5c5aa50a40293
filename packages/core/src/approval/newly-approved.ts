// Compares two decisions about the same definitions.
import type { Decision, Server } from '../decide.ts';

/** The same for a definition in each decision. */
export function identityOf({ name, file, path }: Server): string {
  return JSON.stringify([name, file.path, path]);
}

/** The servers of `after` that are approved, and were not before. */
export function newlyApproved(before: Decision, after: Decision): Server[] {
  const isApproved = ({ approval }: Server): boolean => approval?.state === 'approved';
  const known = new Set(before.repositoryServers.filter(isApproved).map(identityOf));
  return after.repositoryServers.filter((server) => isApproved(server) && !known.has(identityOf(server)));
}

/** Those of them that were pending before, and so have become approved with no answer given. */
export function approvedUnasked(before: Decision, after: Decision): Server[] {
  const pending = before.repositoryServers.filter(({ approval }) => approval?.state === 'pending');
  const wasPending = new Set(pending.map(identityOf));
  return newlyApproved(before, after).filter((server) => wasPending.has(identityOf(server)));
}
