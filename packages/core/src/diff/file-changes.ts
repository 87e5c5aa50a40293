// What changes about a file as a whole: whether we can read it, and whether Claude Code does.
import type { FieldChange } from '../approval/review-types.ts';
import { maskMessage } from '../secrets/masking.ts';
import { isSkippedByClaudeCode } from '../snapshot/settings-types.ts';
import type { ConfigFile, Snapshot } from '../snapshot/snapshot.ts';
import { ownSettings } from './own-part.ts';
import { LIMITING_KEYS } from './settings-items.ts';

const SKIPPED = { label: 'Skipped', value: 'by Claude Code, for a comment, a trailing comma or a mistyped key' };

/** By path. */
export function configFiles(snapshots: readonly Snapshot[]): Map<string, ConfigFile> {
  const files = snapshots.flatMap((each) => [...each.mcpFiles, ...ownSettings(each), ...each.brokenSources]);
  return new Map(files.filter(({ exists }) => exists).map((file) => [file.path, file]));
}

/** A file that cannot be read may hold anything, so it counts even if it was no better before. */
export function problemChanges(old: ConfigFile | undefined, current: ConfigFile | undefined): FieldChange[] {
  const { problem } = current?.problem ? current : (old ?? {});
  const change = current?.problem ? 'added' : 'removed';
  return problem ? [{ change, label: 'Problem', value: `it ${maskMessage(problem.cause)}` }] : [];
}

/** Taking a comment out of a file can bring all that is in it to life, and putting one in can lift its limits. */
export function skippingChanges(old: ConfigFile, current: ConfigFile): FieldChange[] {
  if (isSkippedByClaudeCode(old) === isSkippedByClaudeCode(current)) return [];
  if (isSkippedByClaudeCode(old)) return [{ ...SKIPPED, change: 'removed' }];
  return LIMITING_KEYS.some((key) => old.value[key] !== undefined) ? [{ ...SKIPPED, change: 'added' }] : [];
}
