import { conditionsOf, decide, type Conditions, type Config, type Decision, type Snapshot } from '@mcpctl/core';
import { readConfig, readSnapshot, required } from '@mcpctl/store';
import type { Context } from './context.ts';

export function loadSnapshot(context: Context): Snapshot {
  return usable(readSnapshot(context, context));
}

/** Reads no plugins, agents or pins. */
export function loadConditions(context: Context): Conditions<Config> {
  return conditionsOf(usable(readConfig(context, context)));
}

export function load(context: Context): Decision {
  return decide(loadSnapshot(context));
}

/** Goes on past a broken `.claude.json` or managed file, for a command that must report it or close the gate over it. */
export function loadEvenIfBroken(context: Context): Decision {
  return decide(readSnapshot(context, context));
}

/** A broken `.claude.json` or managed settings file stops the command, as it stops Claude Code. */
function usable<Files extends Config>(files: Files): Files {
  [...files.settings.managed, files.state].forEach(required);
  return files;
}
