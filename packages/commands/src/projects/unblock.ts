import { deciding, planUnblock, UserError, type Sighting } from '@mcpctl/core';
import { required, transact } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { print, tell, warning } from '../terminal/output.ts';
import { describeFact } from '../wording/facts.ts';
import { count } from '../wording/phrases.ts';
import { whereSaved } from '../wording/writes.ts';
import { ruleLines } from './rule-lines.ts';
import { requireText, survey } from './survey.ts';

export async function unblock(context: Context, text: string): Promise<number> {
  requireText(text);
  const saved = await transact(context, () => {
    const { decisions, userSettings } = survey(context);
    const plan = planUnblock(decisions, required(userSettings), text);
    if (plan.rules.length > 0) return plan;
    throw new UserError(`${userSettings.path} has no exact rule for "${text}".`, otherBlocks(plan.stillBlocked));
  });
  print(context, [`Took back ${count(saved.rules.length, 'rule')}:`, ...ruleLines(saved.rules), ...whereSaved(saved)]);
  tell(context, otherBlocks(saved.stillBlocked).map(warning));
  return 0;
}

function otherBlocks(sightings: readonly Sighting[]): string[] {
  const texts = sightings.flatMap(({ server }) =>
    deciding(server.entry ? server.facts : []).map((fact) => `"${server.name}" stays blocked. ${describeFact(fact)}.`),
  );
  return [...new Set(texts)];
}
