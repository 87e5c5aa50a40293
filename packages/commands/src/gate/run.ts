// Starts `claude` behind the gate, so that only what the user approved, as it stands, can start.
import { join } from 'node:path';
import { hasQuestions, mistypedKey, UserError, type GateOptions } from '@mcpctl/core';
import { isClaudeBinary, keepPrivateFolder, withPrivateFolder } from '@mcpctl/store';
import { askAndSave } from '../approval/ask-and-save.ts';
import type { Context, Outcome } from '../context.ts';
import { FILE_CHECKS } from '../doctor/checks.ts';
import { warnOf } from '../doctor/finding.ts';
import { loadEvenIfBroken } from '../load.ts';
import { orWarn } from '../terminal/or-warn.ts';
import { styled, tell, warning } from '../terminal/output.ts';
import { someOf } from '../wording/phrases.ts';
import { readClaudeArguments, type ClaudeArguments } from './claude-arguments.ts';
import { closeGate, type Gate } from './close-gate.ts';
import { holdForSessions } from './other-sessions.ts';
import { fateOf } from './own-settings.ts';
import { findClaude, startClaude } from './start-claude.ts';
import { storeHolds } from './store-holds.ts';

const SEAL = '--strict-mcp-config';
const FILE_NAME = 'settings.json';
const LONGEST_INLINE_SETTINGS = 32_000;

export async function run(host: Context, given: readonly string[]): Promise<Outcome> {
  const [claude = '', ...words] = isClaudeBinary(given[0] ?? '', host.env)
    ? given
    : [findClaude(host, '`mcpctl run`'), ...given];
  const launch = readClaudeArguments(words);
  if (launch.use === 'no-servers') return startClaude(host, claude, words);
  // Every source is read, whatever `--setting-sources` leaves out: the user's answers hold all the same.
  const context = { ...host, settings: launch.settings, sources: undefined };

  let decision = loadEvenIfBroken(context);
  const isAttended =
    launch.use === 'session' && !launch.isUnattended && context.isTerminal('stdin') && context.isTerminal('stdout');
  const options = { isReviewed: isAttended && hasQuestions(decision) };
  if (options.isReviewed) {
    await askAndSave(context, decision);
    decision = loadEvenIfBroken(context);
  }
  const gate = await closeGate(context, decision, launch, options);
  if (launch.use !== 'upkeep') warnOf(context, gate.decision, FILE_CHECKS);
  if (launch.use !== 'upkeep' && gate.policy.waiting.length > 0) {
    tell(context, [
      [styled('dim', `mcpctl: blocked until you review them with \`mcpctl\`: ${someOf(gate.policy.waiting, 8)}`)],
    ]);
  }
  if (launch.use === 'resumed-session') await holdForSessions(context, claude, words);
  if (launch.takesSettings) return startWithSettings(context, claude, launch, gate, options);
  const sealedBecause =
    launch.use === 'resumed-session'
      ? []
      : [...gate.sealedBecause, ...(await holdInstead(context, launch, gate, options))];
  return startClaude(context, claude, [...seal(context, launch, sealedBecause), ...words]);
}

async function startWithSettings(
  context: Context,
  claude: string,
  launch: ClaudeArguments,
  gate: Gate,
  options: GateOptions,
): Promise<Outcome> {
  const { flag: own } = gate.decision.snapshot.settings;
  const fate = own && (await fateOf(context, claude, own));
  if (own && fate === 'skipped') {
    const key = mistypedKey(own)?.path.join('.');
    tell(context, [
      warning(
        `Claude Code would skip ${own.path}${key ? ` for its "${key}"` : ''}, so it starts without those settings.`,
      ),
    ]);
  }
  const sealedBecause = [
    ...gate.sealedBecause,
    ...(fate === 'unknown' ? await holdInstead(context, launch, gate, options) : []),
  ];
  const settings = gate.settingsWith(own && fate !== 'skipped' ? own.value : {});
  const flags = launch.use === 'upkeep' ? [] : seal(context, launch, sealedBecause);
  const start = (value: string): Promise<Outcome> =>
    startClaude(context, claude, [`--settings=${value}`, ...flags, ...launch.withoutSettings]);

  // Other users can read a command line, and on Windows `cmd` would read it too. So only our own list of names goes there.
  const text = JSON.stringify(settings);
  const isNamesOnly = !own && gate.policy.denied.every(({ serverName }) => serverName !== undefined);
  if (isNamesOnly && context.platform !== 'win32' && text.length <= LONGEST_INLINE_SETTINGS) return start(text);
  const files = { [FILE_NAME]: text };
  if (launch.outlivesCommand) return start(join(keepPrivateFolder(context, files), FILE_NAME));
  return withPrivateFolder(context.env, files, (folder) => start(join(folder, FILE_NAME)));
}

/** Blocks through the local settings. Gives the reasons, if any, for which that is not enough. */
async function holdInstead(
  context: Context,
  launch: ClaudeArguments,
  { policy }: Gate,
  options: GateOptions,
): Promise<string[]> {
  if (policy.rejected.length + policy.denied.length === 0) return [];
  if (!launch.readsLocalSettings) {
    return ['--setting-sources leaves out the local settings, where servers would be held'];
  }
  if (launch.worktree !== undefined) return ['servers cannot be held in a worktree that does not exist yet'];
  const held = await orWarn(context, 'no server could be held.', () => storeHolds(context, options));
  return held ? [] : ['the servers could not be held'];
}

function seal(context: Context, { takesFlags }: ClaudeArguments, reasons: readonly string[]): string[] {
  if (reasons.length === 0) return [];
  if (!takesFlags) {
    throw new UserError('This command takes no flags, and without one the gate cannot be closed here.', reasons);
  }
  tell(context, [
    warning(`mcpctl cannot tell or block what would start, so Claude Code starts with ${SEAL}:`),
    ...reasons.map((reason) => `  ${reason}.`),
  ]);
  return [SEAL];
}
