import {
  fieldsOf,
  maskCode,
  repositoryCommands,
  type Decision,
  type Field,
  type Question,
  type ReviewCard,
  type Server,
  type ShownDefinition,
  type Snapshot,
} from '@mcpctl/core';
import { shownEntry } from './entries.ts';
import { commandFor } from './phrases.ts';
import { changesOf, pinNotes } from './pins.ts';
import { location } from './places.ts';

export function cardOf({ name, reason, servers }: Question, decision: Decision): ReviewCard {
  const definitions = servers.map((server) => definitionOf(server, decision));
  if (reason !== 'changed-variables') {
    const hasChangedFile = definitions.some(({ diffs = [] }) => diffs.length > 0);
    const hint = `If you work on this server yourself, \`${commandFor('approve', name, '--entry-only')}\` leaves its files out.`;
    return { name, reason, definitions, hint: hasChangedFile ? hint : undefined };
  }
  const changes = new Map(
    definitions.flatMap((each) => each.changes ?? []).map((change) => [JSON.stringify(change), change]),
  );
  const named = definitions.map(({ location: where, fields, unmasked }, index): ShownDefinition => {
    const nameField = { label: 'Name', value: servers[index]?.name ?? '' };
    return { location: where, fields: [nameField, ...fields], unmasked: [nameField, ...unmasked], notes: [] };
  });
  return { name, reason, definitions: named, changes: [...changes.values()] };
}

export function shownCommands(snapshot: Snapshot): Field[] {
  return repositoryCommands(snapshot).map(({ label, value }) => ({ label, value: maskCode(value) }));
}

function definitionOf(server: Server, decision: Decision): ShownDefinition {
  const changes = changesOf(server, decision);
  return {
    location: location(server),
    fields: fieldsOf(shownEntry(server, 'review')),
    unmasked: fieldsOf(server.entry),
    notes: pinNotes(server, decision),
    changes: changes?.fields,
    diffs: changes?.diffs,
  };
}
