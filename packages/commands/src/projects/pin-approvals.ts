// `audit --pin`.
import { isMatch, pinAll, unconfirmed, unpinnedApprovals, UserError, type Decision, type Unpinned } from '@mcpctl/core';
import { transact } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { print, styled, type Line } from '../terminal/output.ts';
import { row, serverBlock } from '../wording/entries.ts';
import { count } from '../wording/phrases.ts';
import { whereSaved } from '../wording/writes.ts';
import { requireConsent } from './consent.ts';
import { survey } from './survey.ts';
import { shortPath } from './table.ts';

export async function pinApprovals(
  context: Context,
  decisions: readonly Decision[],
  text: string,
  yes?: boolean,
): Promise<void> {
  const unpinnedIn = (among: readonly Decision[]): Unpinned[] =>
    unpinnedApprovals(among, (server) => isMatch(server, text));
  const shown = unpinnedIn(decisions);
  if (shown.length === 0) return print(context, ['No approval is without a pin.']);
  print(
    context,
    shown.flatMap((each) => approvalLines(context, each)),
  );
  const servers = count(shown.length, 'server');
  if (!yes) await requireConsent(context, 'Pin', servers);

  const fingerprints = new Set(shown.map(({ fingerprint }) => fingerprint));
  const saved = await transact(context, () => {
    const same = unpinnedIn(survey(context).decisions).filter(({ fingerprint }) => fingerprints.has(fingerprint));
    if (same.length === shown.length) return { edits: pinAll(same) };
    throw new UserError('Nothing was pinned, as a server or its approval has changed since it was shown.', [
      'Run the command again.',
    ]);
  });
  print(context, [`Pinned ${servers}.`, ...whereSaved(saved)]);
}

function approvalLines(context: Context, { server, decision }: Unpinned): Line[] {
  const heading = `${server.name} in ${shortPath(context, decision.snapshot.folders.cwd)}`;
  const caution = styled('yellow', "only by the repository's own settings; a pin makes the approval yours");
  return [
    ...serverBlock(heading, server, decision),
    ...(unconfirmed(decision, [server]).get(server) === 'repository' ? [row('Approved', caution)] : []),
    '',
  ];
}
