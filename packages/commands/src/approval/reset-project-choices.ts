import {
  approvedOnTrust,
  decide,
  deciding,
  isSkippedByClaudeCode,
  resetEdits,
  settingsFilesOf,
  stripTerminalSequences,
  type Decision,
  type Fact,
  type Server,
} from '@mcpctl/core';
import { transact } from '@mcpctl/store';
import { warnOf } from '../doctor/finding.ts';
import { FILE_CHECKS } from '../doctor/checks.ts';
import type { Context } from '../context.ts';
import { load, loadSnapshot } from '../load.ts';
import { print, tell } from '../terminal/output.ts';
import { count } from '../wording/phrases.ts';
import { location } from '../wording/places.ts';

const LONGEST_NAME = 80;

export async function resetProjectChoices(context: Context): Promise<number> {
  const { snapshot, written } = await transact(context, () => {
    const current = loadSnapshot(context);
    return { snapshot: current, edits: resetEdits(current) };
  });
  const decision = written.length > 0 ? load(context) : decide(snapshot);
  const approved = decision.projectServers.filter(({ state }) => state === 'ready');
  const rejected = decision.projectServers.filter(({ approval }) => approval?.state === 'rejected');
  print(context, [
    'Project-scoped (.mcp.json) server approvals and rejections stored for this project have been reset.',
    ...sentence(
      approved,
      'is',
      'are',
      'still approved by other settings and will connect automatically without prompting.',
    ),
    ...sentence(rejected, 'remains', 'remain', 'rejected by other settings and will not prompt.'),
    ...promptLine(decision),
  ]);
  const isDormant = ({ reason }: Fact): boolean => reason === 'untrusted-folder';
  const mayWake = decision.projectServers.some(({ facts }) => facts.some(isDormant));
  tell(context, [
    ...whereDecided(approved, deciding, (names) => `still approves ${names}`),
    ...whereDecided(rejected, deciding, (names) => `still rejects ${names}`),
    ...whereDecided(
      mayWake ? approvedOnTrust(decision) : [],
      (facts) => facts.filter(isDormant),
      (names) => `will approve ${names} once this folder is trusted`,
    ),
  ]);
  warnOf(context, decision, FILE_CHECKS);
  return 0;
}

function sentence(servers: readonly Server[], singular: string, plural: string, rest: string): string[] {
  if (servers.length === 0) return [];
  return [
    `${count(servers.length, 'server')} (${namesOf(servers)}) ${servers.length === 1 ? singular : plural} ${rest}`,
  ];
}

function promptLine({ projectServers, snapshot }: Decision): string[] {
  if (projectServers.every(({ approval }) => approval?.state !== 'pending')) return [];
  const skipped = settingsFilesOf(snapshot).find(
    (file) => file !== snapshot.settings.flag && isSkippedByClaudeCode(file),
  );
  return [
    skipped
      ? `Claude Code will not prompt for approval until ${skipped.path} is fixed.`
      : 'You will be prompted for approval next time you start Claude Code.',
  ];
}

/** A line for each key, with all the servers that it bears on. */
function whereDecided(
  servers: readonly Server[],
  select: (facts: readonly Fact[]) => Fact[],
  says: (names: string) => string,
): string[] {
  const byKey = new Map<string, Server[]>();
  for (const server of servers) {
    for (const fact of select(server.approval?.facts ?? [])) {
      const key = `${location(fact)}: ${fact.path.at(-1)}`;
      const affected = byKey.get(key) ?? [];
      affected.push(server);
      byKey.set(key, affected);
    }
  }
  return [...byKey].map(([key, affected]) => `${key} ${says(namesOf(affected))}.`);
}

function namesOf(servers: readonly Server[]): string {
  const shorten = (name: string): string => (name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name);
  return servers.map(({ name }) => shorten(stripTerminalSequences(name))).join(', ');
}
