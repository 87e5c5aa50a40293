// Gets the gate's blocks to Claude Code: in `--settings` where that works, else as holds, else by allowing no server.
import { join } from 'node:path';
import { mistypedKey, UserError, type GateOptions } from '@mcpctl/core';
import { keepPrivateFolder, withPrivateFolder } from '@mcpctl/store';
import type { Context, Outcome } from '../context.ts';
import { orWarn } from '../terminal/or-warn.ts';
import { tell, warning } from '../terminal/output.ts';
import type { ClaudeArguments } from './claude-arguments.ts';
import type { Gate } from './close-gate.ts';
import { holdForSessions } from './other-sessions.ts';
import { fateOf } from './own-settings.ts';
import { storeHolds } from './store-holds.ts';

const SEAL = '--strict-mcp-config';
const FILE_NAME = 'settings.json';
const LONGEST_INLINE_SETTINGS = 32_000;

export interface Launch extends ClaudeArguments {
  /** The path of the real `claude`. */
  readonly claude: string;
  /** Its arguments as they were given. */
  readonly words: readonly string[];
  readonly start: (args: readonly string[]) => Promise<Outcome>;
}

export async function deliverGate(
  context: Context,
  launch: Launch,
  gate: Gate,
  options: GateOptions,
): Promise<Outcome> {
  const { claude, words, start } = launch;
  if (launch.takesSettings) return startWithSettings(context, launch, gate, options);
  if (launch.use === 'resumed-session') {
    await holdForSessions(context, claude, words);
    return start(words);
  }
  const reasons = [...gate.sealedBecause, ...(await holdInstead(context, launch, gate, options))];
  return start([...seal(context, launch, reasons), ...words]);
}

async function startWithSettings(context: Context, launch: Launch, gate: Gate, options: GateOptions): Promise<Outcome> {
  const { flag: own } = gate.decision.snapshot.settings;
  const fate = own && (await fateOf(context, launch.claude, own));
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
    launch.start([`--settings=${value}`, ...flags, ...launch.withoutSettings]);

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
  launch: Launch,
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

/** The flag that lets no server start but those on the command line, if there is a reason for it. */
export function seal(context: Context, { takesFlags }: Launch, reasons: readonly string[]): string[] {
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
