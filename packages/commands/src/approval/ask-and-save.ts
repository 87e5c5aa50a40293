// The review itself: asks about trust and each server that awaits an answer, then saves the answers together.
import {
  asksForTrust,
  choicesFrom,
  NO_REPLIES,
  questionsOf,
  UserError,
  withOutcome,
  type Decision,
  type Replies,
} from '@mcpctl/core';
import type { Context } from '../context.ts';
import { Interruption } from '../terminal/interruption.ts';
import { print, styled } from '../terminal/output.ts';
import { prompt } from '../terminal/prompts.ts';
import { cardOf, trustQuestionOf } from '../wording/review-cards.ts';
import { reviewSummary } from '../wording/review-summary.ts';
import { saveChoices } from './save-choices.ts';

export async function askAndSave(context: Context, decision: Decision, earlier: Replies = NO_REPLIES): Promise<void> {
  const replies = await ask(context, decision, earlier);
  const saved = await saveChoices(context, (current) => choicesFrom(current, replies) ?? {});
  if (choicesFrom(saved.before, replies)) return print(context, reviewSummary(saved));
  print(context, [[styled('yellow', 'A definition changed while you were reviewing. Here it is as it stands now.')]]);
  return askAndSave(context, saved.before, replies);
}

async function ask(context: Context, now: Decision, earlier: Replies): Promise<Replies> {
  const { decision, questions } = questionsOf(now);
  const open = questions.filter(({ fingerprint }) => !earlier.answers.has(fingerprint));
  const cards = open.map((question) => cardOf(question, decision));
  const trust = asksForTrust(now) && !earlier.trust && trustQuestionOf(now.snapshot);
  const outcome = await prompt(context, (dialog, terminal) => dialog.review({ ...trust, cards }, terminal));
  if (outcome.kind === 'interrupted') throw new Interruption();
  if (outcome.kind === 'trust-declined') throw new UserError('The folder was not trusted, and nothing was saved.');
  return withOutcome(earlier, open, outcome);
}
