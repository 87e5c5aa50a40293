import type { Decision, Fact } from '@mcpctl/core';
import type { Context } from '../context.ts';
import { FILE_CHECKS } from '../doctor/checks.ts';
import { brokenServerFiles } from '../doctor/files.ts';
import { warnOf } from '../doctor/finding.ts';
import { load } from '../load.ts';
import { print, printJson, styled, type Line } from '../terminal/output.ts';
import { unknownServer } from '../unknown-server.ts';
import { changeRows, fieldRows, row, rowsOf } from '../wording/entries.ts';
import { factText } from '../wording/facts.ts';
import { changesOf, pinNotes } from '../wording/pins.ts';
import { location } from '../wording/places.ts';
import { explanationJson, explanationsOf, type Explanation } from './explanations.ts';

const OUTCOME_LABELS: Readonly<Record<Fact['outcome'], string>> = {
  decided: 'Because',
  lost: 'Overruled',
  ignored: 'Ignored',
};

export function explain(context: Context, name: string | undefined, { json }: { readonly json?: boolean }): number {
  const decision = load(context);
  const explanations = explanationsOf(decision, (each) => name === undefined || each.name === name);
  if (name !== undefined && explanations.length === 0) {
    throw unknownServer(
      decision,
      name,
      [...decision.candidates, ...decision.invalid].map((each) => each.name),
    );
  }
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

function explanationLines(explanation: Explanation, decision: Decision): Line[] {
  const { subject, server, verdict, summary, facts, others, unread, inClaudeCode, next } = explanation;
  return [
    [styled('bold', subject.name), '  ', styled(verdict.style, verdict.text)],
    ...(summary === undefined ? [] : [row('Because', summary)]),
    ...facts.flatMap((fact) => [
      row(OUTCOME_LABELS[fact.outcome], factText(fact)),
      row('', styled('dim', location(fact))),
    ]),
    ...unread.flatMap((place) => [
      row('Ignored', 'disabledMcpjsonServers rejects it, but Claude Code does not read that file from this folder'),
      row('', styled('dim', location(place))),
    ]),
    row('Defined', `${location(subject)} (${subject.scope})`),
    ...others.map((other) => row('Hides', otherText(other))),
    ...(server
      ? [
          ...fieldRows(server),
          ...changeRows(changesOf(server, decision)),
          ...pinRows(explanation),
          ...rowsOf(pinNotes(server, decision)),
        ]
      : []),
    ...(inClaudeCode === undefined ? [] : [row('Claude Code', styled('yellow', inClaudeCode))]),
    ...(next === undefined ? [] : [row('Next', styled('bold', next))]),
  ];
}

function pinRows({ server, approver }: Explanation): Line[] {
  const { state, isPinned } = server?.approval ?? {};
  if (state !== 'approved') return [];
  if (approver === 'repository') {
    return [
      row(
        'Pinned',
        styled('yellow', "not by you: only the repository's own settings approve it, so the gate blocks it"),
      ),
    ];
  }
  return [
    isPinned
      ? row('Pinned', 'yes, as it stands')
      : row('Pinned', styled('yellow', 'no, so a change to it would go unnoticed')),
  ];
}

function otherText(other: Explanation['subject']): string {
  const state = other.entry ? other.approval?.state : `invalid: ${other.problem}`;
  return `${location(other)} (${other.scope}${state ? `, ${state}` : ''})`;
}
