// What the managed policy helper runs. Its output becomes the managed settings of the Claude Code that is starting.
import { basename } from 'node:path';
import { allowNoServer, isUserError, type Decision } from '@mcpctl/core';
import { describeProcess } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { readClaudeArguments } from '../gate/claude-arguments.ts';
import { closeGate } from '../gate/close-gate.ts';
import { loadEvenIfBroken } from '../load.ts';
import { printJson } from '../terminal/output.ts';

export async function guardPolicy(host: Context, pid: number): Promise<number> {
  const { cwd, words } = describeProcess(pid, host.platform);
  const [program = '', ...args] = words;
  const launch = readClaudeArguments(basename(program) === 'node' ? args.slice(1) : args);
  const { context, decision } = loadWith({ ...host, cwd }, launch.settings);
  const { sealedBecause, settingsWith } = await closeGate(context, decision, launch);
  const seal = sealedBecause.length > 0 ? allowNoServer(sealedBecause.join('; ')) : {};
  printJson(context, [{ managedSettings: settingsWith(seal) }]);
  return 0;
}

/** A `--settings` that we cannot read approves nothing, and is Claude Code's to complain of. */
function loadWith(host: Context, settings: string | undefined): { context: Context; decision: Decision } {
  const context = { ...host, settings };
  try {
    return { context, decision: loadEvenIfBroken(context) };
  } catch (error) {
    if (settings === undefined || !isUserError(error)) throw error;
    return loadWith(host, undefined);
  }
}
