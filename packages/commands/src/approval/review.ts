// Bare `mcpctl` on a terminal: asks about trust and each server that awaits an answer, then saves them together.
import {
  approvedOnTrust,
  asTrusted,
  awaitingReview,
  decide,
  fieldsOf,
  needsTrust,
  UserError,
  type Answer,
  type Decision,
  type ReviewCard,
  type Server,
} from '@mcpctl/core';
import type { Context } from '../context.ts';
import { Interruption } from '../terminal/interruption.ts';
import { list } from '../inspect/list.ts';
import { load } from '../load.ts';
import { print, styled } from '../terminal/output.ts';
import { prompt } from '../terminal/prompts.ts';
import { saveChoices, type ChoicesToSave } from './save-choices.ts';
import { changesOf, shownEntry } from '../wording/entries.ts';
import { describeFact } from '../wording/facts.ts';
import { location } from '../wording/places.ts';
import { reviewSummary } from '../wording/review-summary.ts';

interface Question {
  readonly server: Server;
  readonly reason: ReviewCard['reason'];
}

/** What the user has said so far. An answer holds only for the definition that was on screen. */
interface Replies {
  trust: boolean;
  approveFuture: boolean;
  endedEarly: boolean;
  readonly answers: Map<string, { readonly answer: Answer; readonly definition: string }>;
}

export async function review(context: Context): Promise<number> {
  const decision = load(context);
  if (decision.unreadable.length > 0 && decision.projectServers.length > 0) {
    throw new UserError(
      'No server can be approved until the settings can be read.',
      decision.unreadable.map(describeFact),
    );
  }
  if (!hasQuestions(decision)) return list(context, { skipHealth: true, all: true });
  await askAndSave(context, decision);
  return 0;
}

export function hasQuestions(decision: Decision): boolean {
  return decision.unreadable.length === 0 && (asksForTrust(decision) || awaitingReview(decision).length > 0);
}

export async function askAndSave(context: Context, first: Decision): Promise<void> {
  const replies: Replies = { trust: false, approveFuture: false, endedEarly: false, answers: new Map() };
  let decision = first;
  for (;;) {
    await ask(context, decision, replies);
    const isOutdated = (current: Decision): boolean => !replies.endedEarly && unanswered(current, replies).length > 0;
    const saved = await saveChoices(context, (current) => (isOutdated(current) ? {} : choicesFrom(current, replies)));
    if (!isOutdated(saved.before)) return print(context, reviewSummary(saved));
    print(context, [[styled('yellow', 'A definition changed while you were reviewing. Here it is as it stands now.')]]);
    decision = saved.before;
  }
}

function asksForTrust(decision: Decision): boolean {
  return needsTrust(decision) && decision.projectServers.length > 0;
}

/** As they will be once the folder is trusted. */
function questionsOf(decision: Decision): Question[] {
  const trusted = asksForTrust(decision) ? decide(asTrusted(decision.snapshot)) : decision;
  const onTrust = new Set(trusted === decision ? [] : approvedOnTrust(decision).map(({ name }) => name));
  const awaiting = new Set(awaitingReview(trusted));
  return trusted.projectServers.flatMap((server): Question[] => {
    if (onTrust.has(server.name)) return [{ server, reason: 'approved-on-trust' }];
    return awaiting.has(server) ? [{ server, reason: server.state === 'changed' ? 'changed' : 'pending' }] : [];
  });
}

function answerTo({ server }: Question, { answers }: Replies): Answer | undefined {
  const given = answers.get(server.name);
  return given?.definition === JSON.stringify(server.raw) ? given.answer : undefined;
}

function unanswered(decision: Decision, replies: Replies): Question[] {
  return questionsOf(decision).filter((question) => answerTo(question, replies) === undefined);
}

async function ask(context: Context, decision: Decision, replies: Replies): Promise<void> {
  const { snapshot } = decision;
  const questions = unanswered(decision, replies);
  const cards = questions.map(({ server, reason }): ReviewCard => {
    const fields = fieldsOf(shownEntry(server, 'review'));
    return { name: server.name, location: location(server), reason, fields, changes: changesOf(server, snapshot) };
  });
  const untrustedFolder = asksForTrust(decision) && !replies.trust ? snapshot.folders.project : undefined;
  const outcome = await prompt(context, (dialog, terminal) => dialog.review({ untrustedFolder, cards }, terminal));
  if (outcome.kind === 'interrupted') throw new Interruption();
  if (outcome.kind === 'trust-declined') throw new UserError('The folder was not trusted, and nothing was saved.');

  for (const { server } of questions) {
    const answer = outcome.answers.get(server.name);
    if (answer) replies.answers.set(server.name, { answer, definition: JSON.stringify(server.raw) });
  }
  replies.trust ||= outcome.trust;
  replies.endedEarly = outcome.answers.size < questions.length;
  // An earlier `Approve all` must not answer for a definition that changed and was then put off.
  const isAllDecided = !replies.endedEarly && ![...outcome.answers.values()].includes('later');
  replies.approveFuture = outcome.approveFuture || (replies.approveFuture && isAllDecided);
}

function choicesFrom(decision: Decision, replies: Replies): ChoicesToSave {
  const questions = questionsOf(decision);
  const answered = (answer: Answer): Server[] =>
    questions.filter((question) => answerTo(question, replies) === answer).map(({ server }) => server);
  const wouldStartUnreviewed = questions.some(
    (question) => question.reason === 'approved-on-trust' && answerTo(question, replies) === undefined,
  );
  return {
    approve: answered('approve'),
    reject: answered('reject'),
    approveFuture: replies.approveFuture,
    trust: replies.trust && !wouldStartUnreviewed,
    mayAwaitTrust: replies.trust && wouldStartUnreviewed,
  };
}
