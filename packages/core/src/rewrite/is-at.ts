import type { Place } from '../snapshot/snapshot.ts';

/** Whether two places are one, also if they are from different snapshots. */
export function isAt(one: Place, other: Place): boolean {
  return one.file.path === other.file.path && JSON.stringify(one.path) === JSON.stringify(other.path);
}
