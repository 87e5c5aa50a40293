import { awaitingReview, unpinned, UserError } from '@mcpctl/core';
import type { Context } from '../context.ts';
import { findProjectServers } from '../find-server.ts';
import { print, tell, warning, type Line } from '../terminal/output.ts';
import { saveChoices, type Saved } from './save-choices.ts';
import { serverBlock } from '../wording/entries.ts';
import { commandFor } from '../wording/phrases.ts';
import { location } from '../wording/places.ts';
import { whereSaved } from '../wording/writes.ts';

export interface ApproveOptions {
  /** Those that are pending or changed now. */
  readonly all?: boolean;
  /** Also whatever the project adds later. */
  readonly future?: boolean;
}

export async function approve(
  context: Context,
  names: readonly string[],
  { all = false, future }: ApproveOptions,
): Promise<number> {
  if (all === names.length > 0) throw new UserError('Give either the names of the servers to approve, or --all.');
  if (future && !all) throw new UserError('--future works only with --all.');
  const saved = await saveChoices(context, (decision) =>
    all
      ? { approve: awaitingReview(decision), pin: unpinned(decision), approveFuture: future }
      : { approve: findProjectServers(decision, names) },
  );
  const { choices, before, alsoApproved } = saved;
  const blocks = [...(choices.approve ?? []), ...alsoApproved].flatMap((server) =>
    serverBlock(`Approved ${server.name}`, server, before.snapshot),
  );
  print(context, [
    ...(blocks.length > 0 ? blocks : ['No server is waiting for approval.']),
    ...(future ? ['Servers that this project adds later are approved too.'] : []),
    ...whereSaved(saved),
  ]);
  tell(context, stillNotRunning(saved));
  return 0;
}

function stillNotRunning({ choices, after }: Saved): Line[] {
  const approved = new Set(choices.approve?.map(({ name }) => name));
  return after.projectServers
    .filter(({ name }) => approved.has(name))
    .flatMap((server) => {
      const winner = after.hiddenBy(server);
      if (winner) {
        return [
          warning(
            `"${server.name}" is hidden by the ${winner.scope} server at ${location(winner)}, which runs in its place.`,
          ),
        ];
      }
      return server.state === 'disabled'
        ? [warning(`"${server.name}" is still switched off. Run \`${commandFor('enable', server.name)}\`.`)]
        : [];
    });
}
