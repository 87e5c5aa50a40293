// Starts `claude` behind the gate, so that only what the user approved, as it stands, can start.
import { asksForTrust, hasQuestions, type Decision } from '@mcpctl/core';
import { isClaudeBinary } from '@mcpctl/store';
import { askAndSave } from '../approval/ask-and-save.ts';
import type { Context, Outcome } from '../context.ts';
import { FILE_CHECKS } from '../doctor/checks.ts';
import { warnOf } from '../doctor/finding.ts';
import { loadEvenIfBroken } from '../load.ts';
import { failureLines } from '../terminal/failure.ts';
import { isInterruption } from '../terminal/interruption.ts';
import { orWarn } from '../terminal/or-warn.ts';
import { styled, tell, warning } from '../terminal/output.ts';
import { someOf } from '../wording/phrases.ts';
import { readClaudeArguments } from './claude-arguments.ts';
import { closeGate } from './close-gate.ts';
import { deliverGate, seal, type Launch } from './deliver-gate.ts';
import { findClaude, startClaude } from './start-claude.ts';

const WITHOUT_PROJECT = '--setting-sources=user';

export async function run(host: Context, given: readonly string[]): Promise<Outcome> {
  const [claude = '', ...words] = isClaudeBinary(given[0] ?? '', host.env)
    ? given
    : [findClaude(host, '`mcpctl run`'), ...given];
  let isStarted = false;
  const start = (args: readonly string[]): Promise<Outcome> => {
    isStarted = true;
    return startClaude(host, claude, args);
  };
  const launch = { ...readClaudeArguments(words), claude, words, start };
  if (launch.use === 'no-servers') return start(words);
  try {
    // Every source is read, whatever `--setting-sources` leaves out: the user's answers hold all the same.
    return await runBehindGate({ ...host, settings: launch.settings, sources: undefined }, launch);
  } catch (error) {
    // The launcher stands in for `claude`, so no failure of ours may keep it from starting.
    if (isStarted || isInterruption(error) || !launch.takesFlags) throw error;
    tell(host, failureLines(error));
    return start([...seal(host, launch, ['the error above kept it from judging the servers']), ...words]);
  }
}

async function runBehindGate(context: Context, launch: Launch): Promise<Outcome> {
  const loaded = loadEvenIfBroken(context);
  const isAttended =
    launch.use === 'session' && !launch.isUnattended && context.isTerminal('stdin') && context.isTerminal('stdout');
  const options = { isReviewed: isAttended && hasQuestions(loaded) };
  const flags = options.isReviewed ? await review(context, loaded, launch) : [];
  const gate = await closeGate(context, options.isReviewed ? loadEvenIfBroken(context) : loaded, launch, options);
  if (launch.use !== 'upkeep') {
    const { waiting } = gate.policy;
    warnOf(context, gate.decision, FILE_CHECKS);
    if (waiting.length > 0) {
      tell(context, [[styled('dim', `mcpctl: blocked until you review them with \`mcpctl\`: ${someOf(waiting, 8)}`)]]);
    }
  }
  return deliverGate(context, { ...launch, start: (args) => launch.start([...flags, ...args]) }, gate, options);
}

/** Gives the flags that the outcome calls for. With no answers saved, all that was asked about stays blocked. */
async function review(context: Context, decision: Decision, { takesSettings }: Launch): Promise<string[]> {
  const isSaved = await orWarn(context, 'the servers that await review stay blocked.', () =>
    askAndSave(context, decision).then(() => true),
  );
  // Claude Code asks about trust itself, except below a trusted folder, where it would run the hooks of this one.
  if (isSaved || !asksForTrust(decision) || !decision.trust.covered || !takesSettings) return [];
  tell(context, [warning(`Claude Code starts with ${WITHOUT_PROJECT}, which leaves out this folder's settings.`)]);
  return [WITHOUT_PROJECT];
}
