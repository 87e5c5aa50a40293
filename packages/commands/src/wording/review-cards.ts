// What the review shows for each question.
import {
  fieldsOf,
  isApprovedByPin,
  maskCode,
  maskVariable,
  REDACTED,
  repositoryCommands,
  variableField,
  type Decision,
  type Field,
  type Question,
  type Review,
  type ReviewCard,
  type Server,
  type ShownDefinition,
  type Snapshot,
} from '@mcpctl/core';
import { shownEntry } from './entries.ts';
import { commandFor } from './phrases.ts';
import { changesOf, pinNotes, type Masks } from './pins.ts';
import { location } from './places.ts';

interface ReviewMasks extends Required<Masks> {
  readonly entry: (server: Server) => Server['entry'];
}

const MASKED: ReviewMasks = {
  entry: (server) => shownEntry(server, 'review'),
  variable: (name, value) => maskVariable(name, value, 'review'),
  code: maskCode,
};
const UNMASKED: ReviewMasks = { entry: ({ entry }) => entry, variable: (_, value) => value, code: (line) => line };

export function cardOf(question: Question, decision: Decision): ReviewCard {
  const card = cardWith(MASKED, question, decision);
  return hasMask(card) ? { ...card, unmasked: cardWith(UNMASKED, question, decision) } : card;
}

export function trustQuestionOf(snapshot: Snapshot): Omit<Review, 'cards'> {
  const commands = shownCommands(snapshot);
  const unmaskedCommands = hasMask(commands) ? repositoryCommands(snapshot) : undefined;
  return { untrustedFolder: snapshot.folders.project, commands, unmaskedCommands };
}

export function shownCommands(snapshot: Snapshot): Field[] {
  return repositoryCommands(snapshot).map(({ label, value }) => ({ label, value: maskCode(value) }));
}

function hasMask(shown: object): boolean {
  return JSON.stringify(shown).includes(REDACTED);
}

function cardWith(masks: ReviewMasks, { name, reason, servers }: Question, decision: Decision): ReviewCard {
  const needsOwnAnswer =
    reason === 'unpinned' || servers.every((server) => server.state === 'changed' || isApprovedByPin(server));
  const common = { name, reason, needsOwnAnswer };
  if (reason !== 'changed-variables') {
    const definitions = servers.map((server) => definitionOf(server, decision, masks));
    return { ...common, definitions, hint: hintFor(name, servers, definitions) };
  }
  const changes = servers.flatMap((server) => changesOf(server, decision, masks)?.fields ?? []);
  return {
    ...common,
    changes: [...new Map(changes.map((change) => [JSON.stringify(change), change])).values()],
    definitions: servers.map((server) => ({
      location: location(server),
      fields: [{ label: 'Name', value: server.name }, ...fieldsOf(masks.entry(server))],
      notes: [],
    })),
  };
}

function definitionOf(server: Server, decision: Decision, masks: ReviewMasks): ShownDefinition {
  const changes = changesOf(server, decision, masks);
  const variables = Object.entries(decision.coverageOf(server).env).map(([name, value]) =>
    variableField(name, masks.variable(name, value)),
  );
  return {
    location: location(server),
    fields: [...fieldsOf(masks.entry(server)), ...variables],
    notes: pinNotes(server, decision),
    changes: changes?.fields,
    diffs: changes?.diffs,
  };
}

function hintFor(name: string, servers: readonly Server[], shown: readonly ShownDefinition[]): string | undefined {
  if (shown.some(({ diffs = [] }) => diffs.length > 0)) {
    return `If you work on this server yourself, \`${commandFor('approve', name, '--entry-only')}\` leaves its files out.`;
  }
  return servers.some(isApprovedByPin)
    ? 'Plain `claude` does not ask about this server. If you put it off, only `mcpctl run` and the guard block it.'
    : undefined;
}
