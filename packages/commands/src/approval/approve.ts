import {
  awaitingReview,
  isApprovedByPin,
  unconfirmed,
  UserError,
  type Choices,
  type Decision,
  type WritableScope,
} from '@mcpctl/core';
import type { Context } from '../context.ts';
import { findRepositoryServers } from '../find-server.ts';
import { print, tell, warning, type Line } from '../terminal/output.ts';
import { serverBlock } from '../wording/entries.ts';
import { commandFor } from '../wording/phrases.ts';
import { location } from '../wording/places.ts';
import { whereSaved } from '../wording/writes.ts';
import { saveChoices, type Saved } from './save-choices.ts';

export interface ApproveOptions {
  /** Those that are pending or changed now. */
  readonly all?: boolean;
  /** Also whatever the project adds later. */
  readonly future?: boolean;
  /** Leave the files that the entries name out of their pins. */
  readonly entryOnly?: boolean;
  /** Default: local. */
  readonly scope?: WritableScope;
}

export async function approve(context: Context, names: readonly string[], options: ApproveOptions): Promise<number> {
  const { all = false, future } = options;
  if (all === names.length > 0) throw new UserError('Give either the names of the servers to approve, or --all.');
  if (future && !all) throw new UserError('--future works only with --all.');
  const saved = await saveChoices(context, (decision) => choicesOf(decision, names, options));
  const { choices, before, alsoApproved } = saved;
  const { approve: approved = [], pin = [], entryOnly } = choices;
  const blocks = [
    ...[...approved, ...alsoApproved].flatMap((server) =>
      serverBlock(`Approved ${server.name}`, server, before, { entryOnly }),
    ),
    ...pin.flatMap((server) => serverBlock(`Pinned ${server.name}`, server, before, { entryOnly })),
  ];
  print(context, [
    ...(blocks.length > 0 ? blocks : ['No server is waiting for approval.']),
    ...(future ? ['Servers that this project adds later are approved too.'] : []),
    ...whereSaved(saved),
  ]);
  tell(context, stillNotRunning(saved));
  return 0;
}

function choicesOf(
  decision: Decision,
  names: readonly string[],
  { all, future, entryOnly, scope = 'local' }: ApproveOptions,
): Choices {
  if (all) {
    const pin = [...unconfirmed(decision).keys()];
    return { approve: awaitingReview(decision), pin, approveFuture: future, entryOnly: entryOnly || undefined, scope };
  }
  const servers = findRepositoryServers(decision, names);
  const personal = scope === 'local' ? undefined : servers.find(isApprovedByPin);
  if (personal) {
    throw new UserError(`No setting can approve "${personal.name}": only your own pin does, for you in this project.`, [
      `Run \`${commandFor('approve', personal.name)}\` without -s.`,
    ]);
  }
  return { approve: servers, entryOnly: entryOnly ?? false, scope };
}

function stillNotRunning({ choices, after }: Saved): Line[] {
  const approved = new Set(choices.approve?.map(({ name }) => name));
  return after.repositoryServers
    .filter(({ name }) => approved.has(name))
    .flatMap((server) => {
      const { name, state } = server;
      const winner = after.hiddenBy(server);
      if (winner) {
        return [`"${name}" is hidden by the ${winner.scope} server at ${location(winner)}, which runs in its place.`];
      }
      if (state === 'untrusted') return [`"${name}" starts only once this folder is trusted. Run \`mcpctl trust\`.`];
      return state === 'disabled' ? [`"${name}" is still switched off. Run \`${commandFor('enable', name)}\`.`] : [];
    })
    .map(warning);
}
