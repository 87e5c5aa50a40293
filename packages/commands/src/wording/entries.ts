import {
  differenceFromPin,
  escapeInvisible,
  fieldsOf,
  maskEntry,
  maskProvidedEntry,
  type Entry,
  type FieldChange,
  type Masking,
  type Server,
  type Snapshot,
} from '@mcpctl/core';
import { styled, type Line, type Span } from '../terminal/output.ts';
import { location } from './places.ts';

const LABEL_WIDTH = 11;

export function shownEntry({ entry, scope }: Pick<Server, 'entry' | 'scope'>, masking: Masking): Entry {
  return scope === 'provided' ? maskProvidedEntry(entry) : maskEntry(entry, masking);
}

export function changesOf(server: Server, snapshot: Snapshot): FieldChange[] | undefined {
  return server.scope === 'project' ? differenceFromPin(snapshot, server) : undefined;
}

/** An indented line with a label column. */
export function row(label: string, ...spans: Span[]): Line {
  return ['  ', styled('dim', label.padEnd(LABEL_WIDTH)), ' ', ...spans];
}

/** What a server would run, with invisible characters spelled out. */
export function fieldRows(server: Server, masking: Masking = 'audit'): Line[] {
  return fieldsOf(shownEntry(server, masking)).map(({ label, value }) => row(label, escapeInvisible(value)));
}

export function changeTexts(changes: readonly FieldChange[]): string[] {
  if (changes.length === 0) return ['only in a masked value, or in a field that is not shown'];
  return changes.map(
    ({ change, label, value }) => `${change === 'added' ? '+' : '-'} ${label} ${escapeInvisible(value)}`,
  );
}

export function changeRows(changes: readonly FieldChange[] | undefined): Line[] {
  if (!changes) return [];
  return changeTexts(changes).map((text, index) =>
    row(
      index === 0 ? 'Changed' : '',
      changes[index] ? styled(changes[index].change === 'added' ? 'green' : 'red', text) : text,
    ),
  );
}

/** A heading for a server, and what it would run. */
export function serverBlock(heading: string, server: Server, snapshot: Snapshot, masking?: Masking): Line[] {
  return [
    [styled('bold', heading), styled('dim', `  ${location(server)}`)],
    ...fieldRows(server, masking),
    ...changeRows(changesOf(server, snapshot)),
  ];
}
