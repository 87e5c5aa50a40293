// Starts `claude` behind the gate, so that only approved, unchanged project servers can start.
import {
  decideAsClaudeCode,
  gatedNames,
  isUserError,
  pinChanges,
  unpinned,
  UserError,
  type ConfigFile,
  type Decision,
} from '@mcpctl/core';
import { required, transact } from '@mcpctl/store';
import { warnOf } from '../doctor/finding.ts';
import { FILE_CHECKS } from '../doctor/checks.ts';
import { readClaudeArguments } from './claude-arguments.ts';
import type { Context, Outcome } from '../context.ts';
import { checkOwnSettings, withGate } from './gate-settings.ts';
import { loadEvenIfBroken } from '../load.ts';
import { styled, tell, warning } from '../terminal/output.ts';
import { askAndSave, hasQuestions } from '../approval/review.ts';
import { findClaude, startClaude } from './start-claude.ts';
import { someOf } from '../wording/phrases.ts';

export async function run(host: Context, words: readonly string[]): Promise<Outcome> {
  const claude = findClaude(host, '`mcpctl run`');
  const { settings, sources, withoutSettings, use } = readClaudeArguments(words);
  if (use === 'no-servers') return startClaude(host, claude, words);
  const context = { ...host, settings, sources };
  // A broken `.claude.json` must close the gate, and still let `claude` start and deal with it.
  const read = (): Decision => loadEvenIfBroken(context);

  let decision = read();
  if (use !== 'unattended' && context.isTerminal('stdin') && context.isTerminal('stdout') && hasQuestions(decision)) {
    await askAndSave(context, decision);
    decision = read();
  }
  if (unpinned(decision).length > 0) await pinApproved(context, read);
  warnOf(context, decision, FILE_CHECKS);
  const blocked = blockedNames(decision);
  if (use === 'remote-control') checkNoGateIsNeeded(decision, blocked);
  if (use === 'remote-control' || blocked.length === 0) return startClaude(context, claude, words);

  const { flag } = decision.snapshot.settings;
  if (flag) await checkOwnSettings(context, claude, flag);
  const unanswered = decision.projectServers.flatMap(({ name, state }) =>
    state === 'pending' || state === 'changed' ? [name] : [],
  );
  if (unanswered.length > 0) {
    tell(context, [[styled('dim', `mcpctl: blocked until you review: ${someOf(unanswered, 8)}`)]]);
  }
  return withGate(context, flag, blocked, (gate) => startClaude(context, claude, [gate, ...withoutSettings]));
}

/** The gate blocks by name, so it cannot close over a file whose names Claude Code can read and we cannot. */
function blockedNames(decision: Decision): string[] {
  const isReadableToClaude = ({ problem }: ConfigFile): boolean =>
    problem?.kind === 'encoding' || problem?.kind === 'too-deep';
  if (decision.snapshot.sources.includes('project')) {
    decision.snapshot.mcpFiles.filter(isReadableToClaude).forEach(required);
  }
  return gatedNames(decision);
}

function checkNoGateIsNeeded({ snapshot }: Decision, blocked: readonly string[]): void {
  const gated = new Set(blocked);
  const exposed = decideAsClaudeCode(snapshot).projectServers.filter(
    ({ name, state }) => gated.has(name) && state !== 'rejected' && state !== 'blocked',
  );
  if (exposed.length === 0) return;
  throw new UserError('Remote Control takes no --settings, so the gate cannot block servers for it.', [
    `Approve or reject these first: ${someOf(
      exposed.map(({ name }) => name),
      8,
    )}`,
  ]);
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
