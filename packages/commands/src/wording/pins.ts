// What a pin covers, what it leaves open, and how a server differs from it.
import {
  differenceFromPins,
  floatingIn,
  isFromRepository,
  isTracked,
  looseEndsOf,
  maskText,
  wasPinnedEntryOnly,
  type Decision,
  type Field,
  type FieldChange,
  type FileDiff,
  type Package,
  type Server,
  type ShowVariable,
} from '@mcpctl/core';
import { fileDiffs } from '@mcpctl/store';
import { commandFor, someOf } from './phrases.ts';

export interface Changes {
  /** Of the entry and of the repository's variables. */
  readonly fields: readonly FieldChange[];
  readonly diffs: readonly FileDiff[];
}

/** Other ways to show what has changed than with the usual masks. */
export interface Masks {
  readonly variable?: ShowVariable;
  readonly code?: (line: string) => string;
}

const MOST_PATHS = 5;

const EXACT_FORMS: Readonly<Record<Package['registry'], string>> = {
  npm: 'PACKAGE@1.2.3',
  pypi: 'PACKAGE==1.2.3',
  image: 'IMAGE@sha256:DIGEST',
  go: 'MODULE@v1.2.3',
};

/** Nothing unless the server has pins and matches none. */
export function changesOf(server: Server, decision: Decision, masks: Masks = {}): Changes | undefined {
  const difference = server.approval?.isPinned ? differenceFromPins(server, decision, masks.variable) : undefined;
  if (!difference) return undefined;
  const { entry = [], files, variables } = difference;
  return { fields: [...entry, ...variables], diffs: fileDiffs(decision.snapshot, files, 'pin', masks.code) };
}

/** `entryOnly` is by default what the server's last pin chose. */
export function pinNotes(server: Server, decision: Decision, entryOnly?: boolean): Field[] {
  if (!isFromRepository(server)) return [];
  const coverage = decision.coverageOf(server);
  const leavesFilesOut = entryOnly ?? wasPinnedEntryOnly(decision.snapshot, server);
  const { floating, runner, scripts, untracked } = looseEndsOf(server, coverage);
  const tracked = coverage.files.filter(isTracked).map(({ path }) => path);
  const variables = Object.keys(coverage.env);
  const covered = [
    !leavesFilesOut && someOf(tracked, MOST_PATHS),
    variables.length > 0 && `the repository's ${someOf(variables, MOST_PATHS)}`,
  ];
  const reach = scripts.length === 1 ? 'imports or runs' : 'import or run';
  const open = [
    ...floating.map((each) => `the version of ${maskText(each.spec)} (${howToFix(each, server)})`),
    runner && `the code that \`${runner}\` reaches`,
    leavesFilesOut && tracked.length > 0 && `${someOf(tracked, MOST_PATHS)} (--entry-only)`,
    !leavesFilesOut && scripts.length > 0 && `what ${someOf(scripts, MOST_PATHS)} ${reach}`,
    untracked.length > 0 && `${someOf(untracked, MOST_PATHS)}, which git does not track`,
  ];
  return [
    { label: 'Pin covers', value: covered.filter(Boolean).join('; ') },
    { label: 'Not fixed', value: open.filter(Boolean).join('; ') },
  ].filter(({ value }) => value !== '');
}

/** Names `freeze` unless the definition rules it out. What only the disk can tell, `freeze` says itself. */
export function howToFix(floating: Package, server: Server): string {
  const canFreeze = floatingIn([server], { asStored: (file) => file, isInstalled: () => false }).some(
    ({ argument, hindrance }) => argument === floating.argument && !hindrance,
  );
  return canFreeze ? `run \`${commandFor('freeze', server.name)}\`` : `write it as ${exactFormOf(floating)}`;
}

export function exactFormOf({ registry }: Package): string {
  return EXACT_FORMS[registry];
}
