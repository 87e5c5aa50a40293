// Starts `claude` behind the gate, so that only approved, unchanged project servers can start.
import {
  decide,
  gatedNames,
  isUserError,
  mistypedKey,
  namesIn,
  pinChanges,
  REJECTED,
  unpinned,
  UserError,
  type ConfigFile,
  type Decision,
} from '@mcpctl/core';
import { readSnapshot, required, transact, withPrivateFile } from '@mcpctl/store';
import { warnOf } from './checks/finding.ts';
import { FILE_CHECKS } from './checks/index.ts';
import { readClaudeArguments } from './claude-arguments.ts';
import type { Context, Outcome } from './context.ts';
import { styled, tell, warning } from './output.ts';
import { askAndSave, hasQuestions } from './review.ts';
import { findClaude, startClaude } from './start-claude.ts';
import { someOf } from './wording/phrases.ts';
import { location } from './wording/places.ts';

/** Well under the 8,191 characters of a Windows `.cmd` command line. */
const LONGEST_INLINE_SETTINGS = 4000;

export async function run(host: Context, words: readonly string[]): Promise<Outcome> {
  const claude = findClaude(host, '`mcpctl run`');
  const { settings, sources, withoutSettings, isInteractiveSession } = readClaudeArguments(words);
  const context = { ...host, settings, sources };
  // Not `load`: a broken `.claude.json` must close the gate, and still let `claude` start and deal with it.
  const read = (): Decision => decide(readSnapshot(context, context));

  let decision = read();
  if (isInteractiveSession && context.isTerminal('stdin') && context.isTerminal('stdout') && hasQuestions(decision)) {
    await askAndSave(context, decision);
    decision = read();
  }
  if (unpinned(decision).length > 0) await pinApproved(context, read);
  warnOf(context, decision, FILE_CHECKS);
  const blocked = blockedNames(decision);
  if (blocked.length === 0) return startClaude(context, claude, words);

  const { flag } = decision.snapshot.settings;
  const merged = JSON.stringify(withRejections(flag, blocked));
  const start = (value: string): Promise<Outcome> =>
    startClaude(context, claude, [`--settings=${value}`, ...withoutSettings]);
  const unanswered = decision.projectServers.filter(({ state }) => state === 'pending' || state === 'changed');
  if (unanswered.length > 0)
    tell(context, [
      [
        styled(
          'dim',
          `mcpctl: blocked until you review: ${someOf(
            unanswered.map(({ name }) => name),
            8,
          )}`,
        ),
      ],
    ]);
  // A file's contents may be secret, and other users can read a command line.
  const fitsInline = (flag === undefined || flag.kind === 'argument') && merged.length <= LONGEST_INLINE_SETTINGS;
  return fitsInline ? start(merged) : withPrivateFile(context.env, 'settings.json', merged, start);
}

/** The gate blocks by name, so it cannot close over a file whose names Claude Code can read and we cannot. */
function blockedNames(decision: Decision): string[] {
  const isReadableToClaude = ({ problem }: ConfigFile): boolean =>
    problem?.kind === 'encoding' || problem?.kind === 'too-deep';
  if (decision.snapshot.sources.includes('project'))
    decision.snapshot.mcpFiles.filter(isReadableToClaude).forEach(required);
  return gatedNames(decision);
}

/** Only the last `--settings` counts, so the user's and ours must be one. */
function withRejections(flag: ConfigFile | undefined, blocked: readonly string[]): object {
  const settings = flag ? required(flag).value : {};
  const mistyped = flag && mistypedKey(flag);
  if (mistyped) {
    const where = location({ file: flag, path: mistyped.path });
    throw new UserError(`${where}: "${mistyped.path.join('.')}" must be ${mistyped.expected}.`, [
      'Claude Code would skip these settings, and the gate with them.',
    ]);
  }
  return { ...settings, [REJECTED]: [...new Set([...namesIn(settings[REJECTED]), ...blocked])] };
}

/** A home folder that cannot be written, as in some containers, is no reason to keep `claude` from starting. */
async function pinApproved(context: Context, read: () => Decision): Promise<void> {
  try {
    await transact(context, () => {
      const decision = read();
      return {
        edits: [{ file: decision.snapshot.pins, changes: pinChanges(decision.snapshot, unpinned(decision), []) }],
      };
    });
  } catch (error) {
    if (!isUserError(error)) throw error;
    tell(context, [warning(`a change to the approved servers would go unnoticed. ${error.message}`)]);
  }
}
