import type { Snapshot } from '@mcpctl/core';
import { readRevision, type Revision } from '../git/revision.ts';
import type { Machine } from '../machine.ts';
import { findFolders } from './folders.ts';
import type { SnapshotReader } from './snapshot.ts';

/** Gives snapshots with the repository's files as they stand in a commit, or nothing if the revision names none. */
export function revisionReader(
  machine: Machine,
  reader: SnapshotReader,
): (folder: string, revision: string) => Snapshot | undefined {
  const revisions = new Map<string, Revision | undefined>();
  return (folder, name) => {
    const folders = findFolders(machine, folder);
    const key = `${folders.checkout}\0${name}`;
    const revision = revisions.get(key) ?? readRevision({ env: machine.env, folders }, name);
    revisions.set(key, revision);
    return revision && reader.read(folders, revision);
  };
}
