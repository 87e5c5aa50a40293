import {
  applyEdits,
  approvedOnTrust,
  awaitingReview,
  fingerprintOf,
  isApprovedByPin,
  planRevoke,
  trustOf,
  UserError,
  type Decision,
} from '@mcpctl/core';
import { transact } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { load } from '../load.ts';
import { print, tell, warning, type Line } from '../terminal/output.ts';
import { agreesTo, isInteractive } from '../terminal/prompts.ts';
import { rowsOf, serverBlock } from '../wording/entries.ts';
import { count, someOf } from '../wording/phrases.ts';
import { shownCommands } from '../wording/review-cards.ts';
import { whereSaved } from '../wording/writes.ts';
import { saveChoices } from './save-choices.ts';

export interface TrustOptions {
  /** Do not ask, even if trust would approve servers. */
  readonly yes?: boolean;
  readonly revoke?: boolean;
}

export async function trust(context: Context, { yes, revoke }: TrustOptions): Promise<number> {
  if (revoke) return revokeTrust(context);
  const shown = yes ? undefined : await confirmTrust(context, load(context));
  const { before, after, written } = await saveChoices(context, (decision) => {
    const { cwd, home } = decision.snapshot.folders;
    if (cwd === home) {
      throw new UserError('Claude Code never stores trust for the home folder, and approvals there need none.');
    }
    if (shown !== undefined && shown !== fingerprintOf(approvedOnTrust(decision), decision)) {
      throw new UserError(
        'The servers that trust would approve changed in the meantime. Nothing was written; run `mcpctl trust` again.',
      );
    }
    return { trust: true };
  });
  print(context, [
    `Trusted ${before.snapshot.folders.project}`,
    ...approvedOnTrust(before).flatMap((server) => serverBlock(`Its settings approve ${server.name}`, server, before)),
    ...whereSaved({ written }),
  ]);
  const unasked = awaitingReview(after)
    .filter(isApprovedByPin)
    .map(({ name }) => name);
  tell(context, [
    ...(yes ? commandLines(before) : []),
    ...(unasked.length > 0
      ? [warning(`plain \`claude\` may now start ${someOf(unasked, 8)} without asking. Run \`mcpctl\` to review.`)]
      : []),
  ]);
  return 0;
}

/** Shows what trust would let run, and gives a fingerprint of the servers that the user agreed to. */
async function confirmTrust(context: Context, decision: Decision): Promise<string> {
  const servers = approvedOnTrust(decision);
  const commands = commandLines(decision);
  const mayAsk = isInteractive(context);
  tell(context, [
    ...commands,
    ...(servers.length > 0
      ? [`Once this folder is trusted, its settings approve ${count(servers.length, 'server')}:`]
      : []),
    ...servers.flatMap((server) =>
      serverBlock(server.name, server, decision, { masking: mayAsk ? 'review' : 'audit' }),
    ),
  ]);
  if (!mayAsk && servers.length > 0) {
    throw new UserError('Nothing was written. Run `mcpctl trust --yes` to accept that, or `mcpctl reject NAME` first.');
  }
  if (mayAsk && servers.length + commands.length > 0) {
    const question = {
      question: `Trust ${decision.snapshot.folders.project}?`,
      no: "Don't trust",
      yes: 'Trust this folder',
    };
    if (!(await agreesTo(context, question))) {
      throw new UserError('The folder was not trusted.');
    }
  }
  return fingerprintOf(servers, decision);
}

function commandLines({ snapshot, trust: { trusted } }: Decision): Line[] {
  const commands = trusted ? [] : shownCommands(snapshot);
  return commands.length > 0
    ? [
        "Trust lets Claude Code run these from the repository's settings, and mcpctl does not gate them:",
        ...rowsOf(commands),
      ]
    : [];
}

async function revokeTrust(context: Context): Promise<number> {
  const { snapshot, edits, rejected, written } = await transact(context, () => {
    const decision = load(context);
    return { snapshot: decision.snapshot, ...planRevoke(decision) };
  });
  print(context, [
    `${written.length > 0 ? 'No longer' : 'Not'} trusted: ${snapshot.folders.project}`,
    ...rejected.map(({ name }) => `Rejected ${name}, which only this project's settings kept from being approved`),
    ...whereSaved({ written }),
  ]);
  if (trustOf(applyEdits(snapshot, edits)).covered) {
    tell(context, [
      warning(
        `${snapshot.state.path} still trusts another folder around this one, so your own servers still start here.`,
      ),
    ]);
  }
  return 0;
}
