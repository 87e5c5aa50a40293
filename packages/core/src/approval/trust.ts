import type { FileEdit } from '../edits/changes.ts';
import { valueAt } from '../json.ts';
import { projectKey } from '../snapshot/project-key.ts';
import type { Place, Snapshot } from '../snapshot/snapshot.ts';

type TrustRecords = Pick<Snapshot, 'platform' | 'state' | 'folders'>;

export interface Trust {
  /** The project itself is trusted, so its settings may approve servers. */
  readonly trusted: boolean;
  /** The project or a folder around the working one is trusted, which lets the user's own commands run here. */
  readonly covered: boolean;
}

export function trustOf(records: TrustRecords): Trust {
  const accepted = (folder: string): boolean => valueAt(records.state.value, trustPlace(records, folder).path) === true;
  const trusted = accepted(records.folders.project);
  return { trusted, covered: trusted || records.folders.covering.some(accepted) };
}

function trustPlace(records: TrustRecords, folder: string = records.folders.project): Place {
  return { file: records.state, path: ['projects', projectKey(records, folder), 'hasTrustDialogAccepted'] };
}

/** Claude Code stores no trust for the home folder, which needs none. */
export function isTrustedHere({
  trust,
  snapshot: { folders },
}: {
  readonly trust: Trust;
  readonly snapshot: TrustRecords;
}): boolean {
  return trust.trusted || folders.cwd === folders.home;
}

export function trustEdit(records: TrustRecords, isTrusted: boolean): FileEdit {
  const { file, path } = trustPlace(records);
  const isNeeded = (valueAt(file.value, path) === true) !== isTrusted;
  return { file, changes: isNeeded ? [{ op: 'set', path, value: isTrusted }] : [] };
}
