// Bare `mcpctl` on a terminal.
import { hasQuestions, UserError } from '@mcpctl/core';
import type { Context } from '../context.ts';
import { showServers } from '../inspect/listing.ts';
import { load } from '../load.ts';
import { describeFact } from '../wording/facts.ts';
import { askAndSave } from './ask-and-save.ts';

export async function review(context: Context): Promise<number> {
  const decision = load(context);
  if (decision.unreadable.length > 0 && decision.repositoryServers.length > 0) {
    throw new UserError(
      'No server can be approved until the settings can be read.',
      decision.unreadable.map(describeFact),
    );
  }
  if (!hasQuestions(decision)) return showServers(context, decision, { skipHealth: true, all: true });
  await askAndSave(context, decision);
  return 0;
}
