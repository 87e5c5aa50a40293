import type { Snapshot } from '@mcpctl/core';
import { keepLocalSettingsOutOfGit } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { orWarn } from '../terminal/or-warn.ts';

/** Gives the excludes file if it changed. The local settings are stored by now, so a failure here is only a warning. */
export function keepOutOfGit(context: Context, snapshot: Snapshot): Promise<string | undefined> {
  return orWarn(context, 'git may not ignore settings.local.json.', () => keepLocalSettingsOutOfGit(snapshot));
}
