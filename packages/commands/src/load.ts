import { conditionsOf, decide, type Conditions, type Decision, type Snapshot } from '@mcpctl/core';
import { readSnapshot, required } from '@mcpctl/store';
import type { Context } from './context.ts';

/** Reads the files. A broken `.claude.json` or managed settings file stops the command, as it stops Claude Code. */
export function loadSnapshot(context: Context): Snapshot {
  const snapshot = readSnapshot(context, context);
  [...snapshot.settings.managed, snapshot.state].forEach(required);
  return snapshot;
}

export function loadConditions(context: Context): Conditions {
  return conditionsOf(loadSnapshot(context));
}

export function load(context: Context): Decision {
  return decide(loadSnapshot(context));
}

/** Goes on past a broken `.claude.json` or managed file, for a command that must report it or close the gate over it. */
export function loadEvenIfBroken(context: Context): Decision {
  return decide(readSnapshot(context, context));
}
