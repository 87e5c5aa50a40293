import {
  decideAsClaudeCode,
  deciding,
  type Decision,
  type Definition,
  type Fact,
  type InvalidDefinition,
  type Server,
} from '@mcpctl/core';
import { brokenServerFiles } from '../doctor/files.ts';
import { warnOf } from '../doctor/finding.ts';
import { FILE_CHECKS } from '../doctor/checks.ts';
import type { Context } from '../context.ts';
import { unknownServer } from '../unknown-server.ts';
import { load } from '../load.ts';
import { print, printJson, styled, type Line } from '../terminal/output.ts';
import { changeRows, changesOf, fieldRows, row, shownEntry } from '../wording/entries.ts';
import { factText } from '../wording/facts.ts';
import { nextStep } from '../wording/next-step.ts';
import { location, locationJson } from '../wording/places.ts';
import { VERDICTS, type Verdict } from '../wording/verdicts.ts';

const OUTCOME_LABELS: Readonly<Record<Fact['outcome'], string>> = {
  decided: 'Because',
  lost: 'Overruled',
  unheard: 'Not heard',
};

interface Explanation {
  /** The definition that wins the name, or would if it were valid. */
  readonly subject: Server | InvalidDefinition;
  readonly server?: Server;
  readonly verdict: Verdict;
  /** The reason where no key in a file gives one. */
  readonly summary?: string;
  readonly facts: readonly Fact[];
  readonly others: readonly (Server | InvalidDefinition)[];
  readonly inClaudeCode?: string;
  readonly next?: string;
}

export function explain(context: Context, name: string | undefined, { json }: { readonly json?: boolean }): number {
  const decision = load(context);
  const byName = definitionsByName(decision);
  if (name !== undefined && !byName.has(name)) throw unknownServer(decision, name, [...byName.keys()]);
  const seenByClaude = new Map(decideAsClaudeCode(decision.snapshot).servers.map((server) => [server.name, server]));
  const explanations = [...byName]
    .filter(([each]) => name === undefined || each === name)
    .flatMap(([each, definitions]) => explanationOf(decision, definitions, seenByClaude.get(each)));
  if (json) {
    printJson(
      context,
      explanations.map((each) => explanationJson(each, decision)),
    );
  } else if (explanations.length === 0) {
    print(context, ['No file defines an MCP server here. `mcpctl doctor` looks for misplaced ones.']);
  } else {
    print(
      context,
      explanations.flatMap((each, index) => [...(index > 0 ? [''] : []), ...explanationLines(each, decision)]),
    );
  }
  warnOf(context, decision, [...FILE_CHECKS, brokenServerFiles]);
  return 0;
}

/** Names in the order of `list`, then those that it leaves out. Definitions weakest first, after the invalid ones. */
function definitionsByName({ servers, candidates, invalid }: Decision): Map<string, (Server | InvalidDefinition)[]> {
  const byName = new Map<string, (Server | InvalidDefinition)[]>(
    [...servers, ...candidates, ...invalid].map(({ name }) => [name, []]),
  );
  for (const definition of [...invalid, ...candidates]) byName.get(definition.name)?.push(definition);
  return byName;
}

function explanationOf(
  decision: Decision,
  definitions: readonly (Server | InvalidDefinition)[],
  seenByClaude: Server | undefined,
): Explanation[] {
  const subject =
    definitions.findLast((each) => each.entry && decision.hiddenBy(each)?.name !== each.name) ?? definitions.at(-1);
  if (!subject) return [];
  const others = definitions.filter((each) => each !== subject).reverse();
  if (!subject.entry) {
    return [
      {
        subject,
        others,
        verdict: VERDICTS.invalid,
        summary: subject.problem,
        facts: [],
        next: `Correct the entry at ${location(subject)}.`,
      },
    ];
  }
  const original = subject.state === 'blocked' ? undefined : decision.hiddenBy(subject);
  return [
    {
      subject,
      server: subject,
      others,
      verdict: VERDICTS[original ? 'hidden' : subject.state],
      summary: original
        ? `"${original.name}" at ${location(original)} runs the same thing`
        : summaryOf(subject, decision),
      facts: (['decided', 'lost', 'unheard'] as const).flatMap((outcome) =>
        subject.facts.filter((fact) => fact.outcome === outcome),
      ),
      inClaudeCode: original ? undefined : differenceInClaudeCode(subject, seenByClaude),
      next: original ? `Remove or disable "${original.name}" to use this one.` : nextStep(subject, decision),
    },
  ];
}

function summaryOf({ state, scope, facts }: Server, { snapshot }: Decision): string | undefined {
  if (deciding(facts).length > 0) return undefined;
  if (state === 'untrusted') {
    return `${snapshot.state.path} does not trust this folder, and the server runs a command in it`;
  }
  if (state === 'pending') {
    return facts.length > 0 ? 'no setting that counts here approves it' : 'no setting approves or rejects it';
  }
  return `servers of the ${scope} scope need no approval`;
}

function differenceInClaudeCode(ours: Server, theirs: Server | undefined): string | undefined {
  if (!theirs) {
    return ours.state === 'blocked'
      ? undefined
      : 'does not see this server, because it skips a file that mcpctl can read';
  }
  const isSame = theirs.file.path === ours.file.path && theirs.scope === ours.scope;
  if (isSame && theirs.state === ours.state) return undefined;
  const what = isSame
    ? VERDICTS[theirs.state].inClaudeCode
    : `uses the definition at ${location(theirs)}, and ${VERDICTS[theirs.state].inClaudeCode}`;
  return `${what}, because it ${ours.state === 'changed' ? 'does not read pins (`mcpctl run` does)' : 'reads the files differently (see `mcpctl doctor`)'}`;
}

function otherText(other: Server | InvalidDefinition): string {
  const state = other.entry ? other.approval?.state : `invalid: ${other.problem}`;
  return `${location(other)} (${other.scope}${state ? `, ${state}` : ''})`;
}

function explanationLines(
  { subject, server, verdict, summary, facts, others, inClaudeCode, next }: Explanation,
  { snapshot }: Decision,
): Line[] {
  return [
    [styled('bold', subject.name), '  ', styled(verdict.style, verdict.text)],
    ...(summary === undefined ? [] : [row('Because', summary)]),
    ...facts.flatMap((fact) => [
      row(OUTCOME_LABELS[fact.outcome], factText(fact)),
      row('', styled('dim', location(fact))),
    ]),
    row('Defined', `${location(subject)} (${subject.scope})`),
    ...others.map((other) => row('Hides', otherText(other))),
    ...(server ? [...fieldRows(server), ...changeRows(changesOf(server, snapshot))] : []),
    ...(inClaudeCode === undefined ? [] : [row('Claude Code', styled('yellow', inClaudeCode))]),
    ...(next === undefined ? [] : [row('Next', styled('bold', next))]),
  ];
}

function explanationJson(
  { subject, server, verdict, summary, facts, others, inClaudeCode, next }: Explanation,
  { snapshot }: Decision,
): object {
  const where = (definition: Definition): object => ({ scope: definition.scope, ...locationJson(definition) });
  return {
    name: subject.name,
    state: verdict.state,
    ...where(subject),
    entry: server && shownEntry(server, 'audit'),
    summary,
    facts: facts.map((fact) => {
      const { outcome, claim, reason, path } = fact;
      return { outcome, claim, reason, ...locationJson(fact), key: path.at(-1), text: factText(fact) };
    }),
    hides: others.map(where),
    changes: server && changesOf(server, snapshot),
    claudeCode: inClaudeCode,
    next,
  };
}
