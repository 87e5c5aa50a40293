import {
  isSkippedByClaudeCode,
  knownAnswers,
  planReset,
  settingsFilesOf,
  type Decision,
  type Reset,
  type Server,
} from '@mcpctl/core';
import { transact } from '@mcpctl/store';
import { obstacleError } from '#obstacles';
import type { Context } from '../context.ts';
import { FILE_CHECKS } from '../doctor/checks.ts';
import { warnOf } from '../doctor/finding.ts';
import { load } from '../load.ts';
import { print, tell } from '../terminal/output.ts';
import { unknownServer } from '../unknown-server.ts';
import { count, shortNames } from '../wording/phrases.ts';
import { whatRemains } from '../wording/reset-notes.ts';

export async function resetProjectChoices(context: Context, reset: Reset = {}): Promise<number> {
  const { before, held, released, written } = await transact(context, () => {
    const decision = load(context);
    const known = reset.names ? knownAnswers(decision, reset) : [];
    const unknown = reset.names?.find((name) => !known.includes(name));
    if (unknown !== undefined) throw unknownServer(decision, unknown, known);
    const plan = planReset(decision, reset);
    if (plan.obstacle) throw obstacleError(plan.obstacle);
    return { before: decision, ...plan };
  });
  const decision = written.length > 0 ? load(context) : before;
  const isConcerned = ({ name }: Server): boolean => reset.names?.includes(name) ?? true;
  const servers = decision.projectServers.filter(isConcerned);
  // These lines say what Claude Code will do, and it knows nothing of pins.
  const approved = servers.filter(
    ({ name, state, facts }) =>
      !held.includes(name) &&
      (state === 'ready' || (state === 'changed' && !facts.some(({ claim }) => claim === 'disables'))),
  );
  const rejected = servers.filter(({ approval }) => approval?.state === 'rejected');
  print(context, [
    reset.names
      ? `The approvals and rejections of ${shortNames([...new Set(reset.names)])} stored for this project have been reset.`
      : 'Project-scoped (.mcp.json) server approvals and rejections stored for this project have been reset.',
    ...sentence(
      approved,
      'is',
      'are',
      'still approved by other settings and will connect automatically without prompting.',
    ),
    ...sentence(rejected, 'remains', 'remain', 'rejected by other settings and will not prompt.'),
    ...promptLine(
      servers.filter(({ name }) => !held.includes(name)),
      decision,
    ),
  ]);
  tell(context, whatRemains(decision, reset, { held, released }, written));
  warnOf(context, decision, FILE_CHECKS);
  return 0;
}

function sentence(servers: readonly Server[], singular: string, plural: string, rest: string): string[] {
  if (servers.length === 0) return [];
  const names = shortNames(servers.map(({ name }) => name));
  return [`${count(servers.length, 'server')} (${names}) ${servers.length === 1 ? singular : plural} ${rest}`];
}

function promptLine(servers: readonly Server[], { snapshot }: Decision): string[] {
  if (servers.every(({ approval }) => approval?.state !== 'pending')) return [];
  const skipped = settingsFilesOf(snapshot).find(
    (file) => file !== snapshot.settings.flag && isSkippedByClaudeCode(file),
  );
  return [
    skipped
      ? `Claude Code will not prompt for approval until ${skipped.path} is fixed.`
      : 'You will be prompted for approval next time you start Claude Code.',
  ];
}
