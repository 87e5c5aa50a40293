// Servers under their projects, with what needs attention first.
import { sep } from 'node:path';
import {
  deciding,
  escapeInvisible,
  floatingPackages,
  isFromRepository,
  lacksPin,
  literalSecretFields,
  shownTarget,
  type Server,
  type Sighting,
} from '@mcpctl/core';
import { padded, shorten, widthOf } from '@mcpctl/dialog/text';
import type { Context } from '../context.ts';
import { styled, type Line, type Style } from '../terminal/output.ts';
import { location } from '../wording/places.ts';
import { VERDICTS } from '../wording/verdicts.ts';
import type { Notice } from './notices.ts';

interface Row {
  readonly project?: string;
  readonly urgency: number;
  readonly style: Style;
  /** The state first. A notice has only one more, which is never cut. */
  readonly cells: readonly string[];
}

/** A row ranks by the first of these that is its state or one of its notes. */
const URGENT_FIRST = [
  'changed',
  'broken',
  'invalid',
  'no pin',
  'taken back',
  'blanket',
  'secret',
  'pending',
  'floating',
];
const NOTICE_STYLES = { broken: 'red', blanket: 'yellow', missing: 'dim' } as const;
const HEADINGS = ['STATE', 'SERVER', 'SCOPE', 'NOTES', 'RUNS'];
const GAP = '  ';
/** One long name must not push every other row apart. */
const WIDEST_PADDING = 40;
const NARROWEST = 9;

export function table(context: Context, sightings: readonly Sighting[], notices: readonly Notice[] = []): Line[] {
  const servers = sightings.map(serverRow);
  const width = (context.isTerminal('stdout') && context.streams().stdout.columns) || Infinity;
  const widths = columnWidths([HEADINGS, ...servers.map(({ cells }) => cells)], width);
  const line = ({ cells, style }: Pick<Row, 'cells' | 'style'>): Line => {
    const [state = '', ...rest] = cells.map((cell, index) => {
      const room = widths[index] ?? 0;
      const text = width < Infinity && cells.length === widths.length ? shorten(cell, room) : cell;
      return index < cells.length - 1 ? padded(text, room) : text;
    });
    return [GAP, styled(style, state), GAP, cells === HEADINGS ? styled(style, rest.join(GAP)) : rest.join(GAP)];
  };
  const rows = [...servers, ...notices.map((notice) => noticeRow(context, notice))];
  const groups = new Map<string | undefined, Line[]>();
  for (const row of rows.sort((a, b) => a.urgency - b.urgency)) {
    const heading = row.project === undefined ? 'Not tied to a project' : shortPath(context, row.project);
    const lines = groups.get(row.project) ?? [[styled('bold', escapeInvisible(heading))]];
    lines.push(line(row));
    groups.set(row.project, lines);
  }
  return [...(servers.length > 0 ? [line({ cells: HEADINGS, style: 'dim' })] : []), ...[...groups.values()].flat()];
}

export function notesOn(server: Server): string[] {
  const { approval, state, entry } = server;
  const isApproved = approval?.state === 'approved' && state !== 'blocked';
  const claims = isApproved ? deciding(approval.facts).map(({ claim }) => claim) : [];
  return [
    isApproved && (lacksPin(server) ? 'no pin' : 'pinned'),
    isApproved && approval.isPinned && !approval.isConfirmed && 'taken back',
    claims.includes('approves-all') && !claims.includes('approves') && 'blanket',
    floatingPackages(server).length > 0 && 'floating',
    isFromRepository(server) && literalSecretFields(entry).length > 0 && 'secret',
  ].filter((note) => note !== false);
}

export function shortPath({ home }: Context, path: string): string {
  return (path + sep).startsWith(home + sep) ? `~${path.slice(home.length)}` : path;
}

function serverRow({ server, project, state }: Sighting): Row {
  const notes = server.entry ? notesOn(server) : [];
  const runs = server.entry ? shownTarget(server) : server.problem;
  const cells = [state, server.name, server.scope, notes.join(', '), runs].map(escapeInvisible);
  return { project, urgency: urgencyOf([state, ...notes]), style: VERDICTS[state].style, cells };
}

function noticeRow(context: Context, { state, project, place, summary }: Notice): Row {
  const where = place && location(place);
  const isInside = project !== undefined && where?.startsWith(project + sep);
  const file = where && (isInside ? where.slice(project.length + 1) : shortPath(context, where));
  const urgency = state === 'missing' ? URGENT_FIRST.length + 1 : urgencyOf([state]);
  return { project, urgency, style: NOTICE_STYLES[state], cells: [state, file ? `${file}: ${summary}` : summary] };
}

function urgencyOf(words: readonly string[]): number {
  const index = URGENT_FIRST.findIndex((word) => words.includes(word));
  return index < 0 ? URGENT_FIRST.length : index;
}

/** What runs gives way first, and then whichever column is widest. */
function columnWidths(rows: readonly (readonly string[])[], total: number): number[] {
  const widest = (column: number): number =>
    rows.reduce((most, cells) => Math.max(most, widthOf(cells[column] ?? '')), 0);
  const widths = HEADINGS.slice(0, -1).map((_, column) => Math.min(widest(column), WIDEST_PADDING));
  widths[0] = NARROWEST;
  const rest = (): number => widths.reduce((room, each) => room - each - GAP.length, total - GAP.length);
  while (rest() < NARROWEST * 2 && Math.max(...widths) > NARROWEST) {
    const most = Math.max(...widths);
    widths[widths.indexOf(most)] = most - 1;
  }
  return [...widths, Math.max(rest(), NARROWEST)];
}
