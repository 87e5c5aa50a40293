// `enable` and `disable`: the switch in Claude Code's /mcp panel.
import { deciding, namesIn, switchEdit, switchPlace, UserError, valueOf, type Decision } from '@mcpctl/core';
import { transact } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { findServer } from '../find-server.ts';
import { load } from '../load.ts';
import { print, tell, warning } from '../terminal/output.ts';
import { describeFact } from '../wording/facts.ts';
import { whereSaved } from '../wording/writes.ts';

export async function disable(context: Context, names: readonly string[]): Promise<number> {
  const { written } = await transact(context, () => {
    const decision = load(context);
    for (const name of names) findServer(decision, name);
    return { edits: [switchEdit(decision.snapshot, names, 'off')] };
  });
  print(context, [...names.map((name) => `Disabled ${name} for this project`), ...whereSaved({ written })]);
  return 0;
}

export async function enable(context: Context, names: readonly string[]): Promise<number> {
  const { unapproved, written } = await transact(context, () => {
    const decision = load(context);
    const servers = names.filter((name) => !isLeftOver(decision, name)).map((name) => findServer(decision, name));
    const rejected = servers.find(({ state }) => state === 'rejected');
    if (rejected) {
      throw new UserError(
        `Cannot enable "${rejected.name}", because it is rejected. Nothing was written.`,
        deciding(rejected.facts).map(describeFact),
      );
    }
    return {
      unapproved: servers.filter(({ state }) => state === 'pending' || state === 'changed'),
      edits: [switchEdit(decision.snapshot, names, 'on')],
    };
  });
  print(context, [...names.map((name) => `Enabled ${name} for this project`), ...whereSaved({ written })]);
  tell(
    context,
    unapproved.map(({ name }) => warning(`"${name}" still needs approval. Run \`mcpctl\` to review it.`)),
  );
  return 0;
}

/** A switch for a server that no file defines: one that was removed, or a claude.ai connector. */
function isLeftOver({ snapshot, candidates }: Decision, name: string): boolean {
  return namesIn(valueOf(switchPlace(snapshot))).includes(name) && candidates.every((server) => server.name !== name);
}
