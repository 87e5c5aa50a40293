// Holds make Claude Code's own files agree with the gate, for the ways of starting it that take no `--settings`.
import { looseName } from '../approval/approval.ts';
import { decideAsClaudeCode } from '../approval/claude-view.ts';
import type { Decision } from '../decide.ts';
import type { Change, FileEdit } from '../edits/changes.ts';
import { isAmong, isString } from '../json.ts';
import { targetRule } from '../policy/rules.ts';
import type { Definition } from '../servers/definitions.ts';
import { DENIED, REJECTED } from '../snapshot/settings.ts';
import type { ConfigFile, Snapshot } from '../snapshot/snapshot.ts';
import { HOLD_KEYS, markOf, splitHolds, type ListItem } from './hold-marks.ts';
import { gatePolicy, isDenied, type Blocks, type GateOptions, type GatePolicy } from './policy.ts';

export interface HoldsPlan {
  readonly edit: FileEdit;
  readonly policy: GatePolicy;
  /** Names or deny rules. */
  readonly added: readonly ListItem[];
  readonly released: readonly ListItem[];
}

/** The working folder's own local settings. A worktree also reads the main checkout's, but must not depend on those. */
export function holdsFile({ settings }: Pick<Snapshot, 'settings'>): ConfigFile {
  return settings.nearLocal ?? settings.local;
}

export function hasHolds({ value }: ConfigFile): boolean {
  return HOLD_KEYS.some((key) => splitHolds(value[key]).marks.length > 0);
}

/**
 * Holds what the gate would block and Claude Code would not. A hold goes only once the gate lets its server start: a
 * rejection that stops it meanwhile may be taken back from another worktree, or last for one session.
 */
export function planHolds(decision: Decision, options: GateOptions = {}): HoldsPlan {
  const file = holdsFile(decision.snapshot);
  const [isHeld, isUnstopped] = [heldIn(file), unstoppedIn(decision.snapshot)];
  const policy = gatePolicy(decision, { ...options, needsBlock: (each) => isHeld(each) || isUnstopped(each) });
  return { ...changesToward(file, policy), policy };
}

/**
 * Holds nothing new, though a hold may change its form, as when a lookalike of its name is approved. `stored` is the
 * snapshot as it was read, if the decision is about an edited one.
 */
export function releaseEdit(decision: Decision, stored: Snapshot = decision.snapshot): FileEdit {
  const file = holdsFile(decision.snapshot);
  if (!hasHolds(file)) return { file: holdsFile(stored), changes: [] };
  return { ...changesToward(file, gatePolicy(decision, { needsBlock: heldIn(file) })).edit, file: holdsFile(stored) };
}

export function releaseAllEdit(file: ConfigFile): FileEdit {
  return changesToward(file, { rejected: [], denied: [] }).edit;
}

/** Gives a test of whether a file's holds stop a definition. */
function heldIn({ value }: ConfigFile): (definition: Definition) => boolean {
  const names = new Set(splitHolds(value[REJECTED]).held.filter(isString).map(looseName));
  const isRule = isAmong(splitHolds(value[DENIED]).held);
  return ({ name, entry }) =>
    names.has(looseName(name)) || isRule({ serverName: name }) || (entry !== undefined && isRule(targetRule(entry)));
}

/** Gives a test of whether Claude Code's own files, without our holds, let a definition through. */
function unstoppedIn(snapshot: Snapshot): (definition: Definition) => boolean {
  const placeOf = ({ file, path }: Definition): string => JSON.stringify([file.path, path]);
  const stored = { ...snapshot, settings: { ...snapshot.settings, flag: undefined } };
  const stopped = decideAsClaudeCode(stored, 'lifted').candidates.filter(
    (server) => server.state === 'rejected' || isDenied(server),
  );
  const places = new Set(stopped.map(placeOf));
  return (definition) => !places.has(placeOf(definition));
}

function changesToward(file: ConfigFile, { rejected, denied }: Blocks): Omit<HoldsPlan, 'policy'> {
  const without = (items: readonly ListItem[], unwanted: readonly ListItem[]): ListItem[] => {
    const isUnwanted = isAmong(unwanted);
    return items.filter((item) => !isUnwanted(item));
  };
  const withMarks = (items: readonly ListItem[]): ListItem[] => items.flatMap((item) => [item, markOf(item)]);
  const lists = HOLD_KEYS.map((key) => {
    const { held, marks, own } = splitHolds(file.value[key]);
    // Marking the user's own item would turn it into a hold, and lift it at the next release.
    const wanted = without({ [REJECTED]: rejected, [DENIED]: denied }[key], own);
    const [added, released] = [without(wanted, held), without(held, wanted)];
    const kept = withMarks([...without(held, released), ...added]);
    const unwanted = without([...released, ...marks], kept);
    const changes: Change[] = [];
    if (unwanted.length > 0) {
      changes.push(
        own.length + kept.length === 0
          ? { op: 'delete', path: [key] }
          : { op: 'exclude', path: [key], items: unwanted },
      );
    }
    if (added.length > 0) changes.push({ op: 'include', path: [key], items: withMarks(added) });
    return { added, released, changes };
  });
  return {
    edit: { file, changes: lists.flatMap(({ changes }) => changes) },
    added: lists.flatMap(({ added }) => added),
    released: lists.flatMap(({ released }) => released),
  };
}
