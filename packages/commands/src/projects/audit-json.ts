import { floatingPackages, maskText, type Decision, type Sighting } from '@mcpctl/core';
import { explanationJson, explanationsOf, type Explanation } from '../inspect/explanations.ts';
import { location, locationJson } from '../wording/places.ts';
import { VERDICTS } from '../wording/verdicts.ts';
import type { Notice } from './notices.ts';

export function auditJson(sightings: readonly Sighting[], notices: readonly Notice[]): object[] {
  const wanted = new Set(sightings.map(({ server }) => server));
  const decisions = new Set<Decision>(sightings.map(({ decision }) => decision));
  const winners = new Map(
    [...decisions]
      .flatMap((decision) => explanationsOf(decision, (server) => wanted.has(server)))
      .map((explanation) => [explanation.subject, explanation]),
  );
  const servers = sightings.flatMap((sighting) => {
    const { server, decision, project = null } = sighting;
    const winner = winners.get(server);
    const floating = server.entry ? floatingPackages(server).map(({ spec }) => maskText(spec)) : [];
    return (winner ? [winner] : explainedAlone(sighting)).map((explanation) => ({
      project,
      ...explanationJson(explanation, decision),
      floating: floating.length > 0 ? floating : undefined,
    }));
  });
  const others = notices.map(({ project = null, state, place, summary }) => ({
    project,
    state,
    ...(place && locationJson(place)),
    summary,
  }));
  return [...servers, ...others];
}

/** `explain` has one object for each name, but an audit also has one for each definition that loses its name. */
function explainedAlone({ server, decision, state }: Sighting): Explanation[] {
  const alone = { ...decision, servers: [], candidates: [], invalid: [], hiddenBy: () => undefined };
  if (!server.entry) return explanationsOf({ ...alone, invalid: [server] });
  const winner = decision.hiddenBy(server);
  return explanationsOf({ ...alone, candidates: [server] }).map((explanation) => ({
    ...explanation,
    verdict: VERDICTS[state],
    summary: winner ? `the server at ${location(winner)} takes its place` : explanation.summary,
    inClaudeCode: undefined,
  }));
}
