import { decide, type Decision } from '../decide.ts';
import { withHoldsAsRejections } from '../gate/hold-marks.ts';
import { isSkippedByClaudeCode } from '../snapshot/settings-types.ts';
import { mapFiles, type ConfigFile, type Snapshot } from '../snapshot/snapshot.ts';

/** The decision as plain `claude` would make it: with no pins, and without the files that it skips. */
export function decideAsClaudeCode(snapshot: Snapshot, holds: 'obeyed' | 'lifted' = 'obeyed'): Decision {
  const asRead = (file: ConfigFile): ConfigFile => {
    if (file.kind === 'pins' || isSkippedByClaudeCode(file)) return { ...file, value: {}, problem: undefined };
    const mayHold = file === snapshot.settings.local || file === snapshot.settings.nearLocal;
    return mayHold && holds === 'obeyed' ? { ...file, value: withHoldsAsRejections(file.value) } : file;
  };
  return decide(mapFiles(snapshot, asRead), { judgedBy: 'claude-code' });
}
