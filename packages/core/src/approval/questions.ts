// What the review asks, and which choices follow from the answers.
import { decide, type Decision, type Server } from '../decide.ts';
import type { Choices } from '../edits/choices.ts';
import { digestOf } from '../pins/coverage.ts';
import { differenceFromPins } from '../pins/pins.ts';
import { approvedOnTrust, asTrusted, awaitingReview, unconfirmed } from './awaiting.ts';
import type { Answer, ReviewOutcome, ReviewReason } from './review-types.ts';
import { isTrustedHere } from './trust.ts';

export interface Question {
  /** A server's name, or a title that no server here has. */
  readonly name: string;
  readonly reason: ReviewReason;
  readonly servers: readonly Server[];
  /** All that would be pinned. An answer holds only while this stays as it was on screen. */
  readonly fingerprint: string;
}

/** What the user has said so far. */
export interface Replies {
  readonly trust: boolean;
  readonly approveFuture: boolean;
  readonly endedEarly: boolean;
  /** By fingerprint. */
  readonly answers: ReadonlyMap<string, Answer>;
}

export const NO_REPLIES: Replies = { trust: false, approveFuture: false, endedEarly: false, answers: new Map() };

export function asksForTrust(decision: Decision): boolean {
  return !isTrustedHere(decision) && decision.repositoryServers.length > 0;
}

export function hasQuestions(decision: Decision): boolean {
  return decision.unreadable.length === 0 && (asksForTrust(decision) || reasonsOf(decision, []).size > 0);
}

/** The questions as they will be once the folder is trusted, and the decision that their servers belong to. */
export function questionsOf(now: Decision): { decision: Decision; questions: Question[] } {
  const decision = asksForTrust(now) ? decide(asTrusted(now.snapshot)) : now;
  const reasons = reasonsOf(decision, decision === now ? [] : approvedOnTrust(now));
  const byName = new Map<string, Server[]>();
  for (const server of decision.repositoryServers) {
    if (reasons.has(server)) byName.set(server.name, [...(byName.get(server.name) ?? []), server]);
  }
  const question = (name: string, reason: ReviewReason, servers: readonly Server[]): Question => ({
    name,
    reason,
    servers,
    fingerprint: fingerprintOf(servers, decision),
  });
  const onlyVariablesChanged = (server: Server): boolean => {
    const difference = reasons.get(server) === 'changed' ? differenceFromPins(server, decision) : undefined;
    return difference !== undefined && !difference.entry && difference.files.length === 0;
  };
  const together: Server[] = [];
  const questions: Question[] = [];
  for (const [name, servers] of byName) {
    if (servers.every(onlyVariablesChanged)) together.push(...servers);
    else questions.push(question(name, reasons.get(servers[0] as Server) ?? 'pending', servers));
  }
  let title = "the repository's env";
  while (byName.has(title)) title += ' ';
  return {
    decision,
    questions: together.length > 0 ? [question(title, 'changed-variables', together), ...questions] : questions,
  };
}

export function fingerprintOf(servers: readonly Server[], { coverageOf }: Decision): string {
  return JSON.stringify(servers.map((server) => [server.name, server.source, digestOf(server), coverageOf(server)]));
}

export function withOutcome(
  replies: Replies,
  asked: readonly Question[],
  { trust, answers, approveFuture }: Extract<ReviewOutcome, { kind: 'answered' }>,
): Replies {
  const given = asked.flatMap(({ name, fingerprint }) => {
    const answer = answers.get(name);
    return answer ? [[fingerprint, answer] as const] : [];
  });
  const endedEarly = given.length < asked.length;
  // An earlier `Approve all` must not answer for a definition that changed and was then put off.
  const isAllDecided = !endedEarly && given.every(([, answer]) => answer !== 'later');
  return {
    trust: replies.trust || trust,
    approveFuture: approveFuture || (replies.approveFuture && isAllDecided),
    endedEarly,
    answers: new Map([...replies.answers, ...given]),
  };
}

/** Nothing if a definition has changed since it was on screen, so that it must be asked about again. */
export function choicesFrom(decision: Decision, { answers, ...replies }: Replies): Choices | undefined {
  const { questions } = questionsOf(decision);
  const answerTo = ({ fingerprint }: Question): Answer | undefined => answers.get(fingerprint);
  if (!replies.endedEarly && !questions.every(answerTo)) return undefined;
  const answered = (answer: Answer): Server[] =>
    questions.flatMap((each) => (answerTo(each) === answer ? each.servers : []));
  const wouldStartUnreviewed = questions.some(
    (each) => each.reason === 'approved-on-trust' && (answerTo(each) ?? 'later') === 'later',
  );
  return {
    approve: answered('approve'),
    reject: answered('reject'),
    approveFuture: replies.approveFuture,
    trust: replies.trust && !wouldStartUnreviewed,
    mayAwaitTrust: replies.trust && wouldStartUnreviewed,
  };
}

function reasonsOf(decision: Decision, onTrust: readonly Server[]): Map<Server, ReviewReason> {
  const reasons = new Map<Server, ReviewReason>();
  for (const server of awaitingReview(decision)) {
    reasons.set(server, server.state === 'changed' ? 'changed' : 'pending');
  }
  for (const [server, approver] of unconfirmed(decision)) {
    if (server.state === 'blocked' || approver === 'user-for-all') continue;
    if (approver === 'repository') reasons.set(server, 'approved-by-repository');
    else if (!server.approval?.isPinned) reasons.set(server, 'unpinned');
  }
  const names = new Set(onTrust.map(({ name }) => name));
  for (const server of decision.repositoryServers) if (names.has(server.name)) reasons.set(server, 'approved-on-trust');
  return reasons;
}
