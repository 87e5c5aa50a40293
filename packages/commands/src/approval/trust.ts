import { applyEdits, approvedOnTrust, trustEdit, trustOf, UserError, type Decision, type Server } from '@mcpctl/core';
import { transact } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { load, loadSnapshot } from '../load.ts';
import { print, tell, warning, type Line } from '../terminal/output.ts';
import { isInteractive, prompt } from '../terminal/prompts.ts';
import { saveChoices } from './save-choices.ts';
import { serverBlock } from '../wording/entries.ts';
import { count } from '../wording/phrases.ts';
import { whereSaved } from '../wording/writes.ts';

export interface TrustOptions {
  /** Do not ask, even if trust would approve servers. */
  readonly yes?: boolean;
  readonly revoke?: boolean;
}

export async function trust(context: Context, { yes, revoke }: TrustOptions): Promise<number> {
  if (revoke) return revokeTrust(context);
  const shown = yes ? undefined : await confirmApprovals(context, load(context));
  const { before, written } = await saveChoices(context, (decision) => {
    const { cwd, home } = decision.snapshot.folders;
    if (cwd === home) {
      throw new UserError('Claude Code never stores trust for the home folder, and approvals there need none.');
    }
    if (shown !== undefined && shown !== fingerprint(approvedOnTrust(decision))) {
      throw new UserError(
        'The servers that trust would approve changed in the meantime. Nothing was written; run `mcpctl trust` again.',
      );
    }
    return { trust: true };
  });
  print(context, [
    `Trusted ${before.snapshot.folders.project}`,
    ...approvedOnTrust(before).flatMap((server) =>
      serverBlock(`Its settings approve ${server.name}`, server, before.snapshot),
    ),
    ...whereSaved({ written }),
  ]);
  return 0;
}

/** Gives a fingerprint of what the user agreed to. */
async function confirmApprovals(context: Context, decision: Decision): Promise<string> {
  const servers = approvedOnTrust(decision);
  if (servers.length > 0) {
    const mayAsk = isInteractive(context);
    const listing = servers.flatMap((server): Line[] =>
      serverBlock(server.name, server, decision.snapshot, mayAsk ? 'review' : 'audit'),
    );
    tell(context, [
      `Once this folder is trusted, its settings approve ${count(servers.length, 'server')}:`,
      ...listing,
    ]);
    if (!mayAsk) {
      throw new UserError(
        'Nothing was written. Run `mcpctl trust --yes` to accept that, or `mcpctl reject NAME` first.',
      );
    }
    const question = {
      question: `Trust ${decision.snapshot.folders.project}?`,
      no: "Don't trust",
      yes: 'Trust this folder',
    };
    if (!(await prompt(context, ({ confirm }, terminal) => confirm(question, terminal)))) {
      throw new UserError('The folder was not trusted.');
    }
  }
  return fingerprint(servers);
}

function fingerprint(servers: readonly Server[]): string {
  return JSON.stringify(servers.map(({ name, raw }) => [name, raw]));
}

async function revokeTrust(context: Context): Promise<number> {
  const { snapshot, edits, written } = await transact(context, () => {
    const current = loadSnapshot(context);
    return { snapshot: current, edits: [trustEdit(current, false)] };
  });
  print(context, [`No longer trusted: ${snapshot.folders.project}`, ...whereSaved({ written })]);
  if (trustOf(applyEdits(snapshot, edits)).covered) {
    tell(context, [
      warning(
        `${snapshot.state.path} still trusts another folder around this one, so your own servers still start here.`,
      ),
    ]);
  }
  return 0;
}
