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

export function trustPlace(records: TrustRecords, folder: string = records.folders.project): Place {
  return { file: records.state, path: ['projects', projectKey(records, folder), 'hasTrustDialogAccepted'] };
}
