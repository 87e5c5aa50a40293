// The text between a screen's rules, wrapped to the terminal's width.
import type { Field, FieldChange, FileDiff, Review, ReviewCard, ReviewReason, ShownDefinition } from '@mcpctl/core';
import type { Line, Tone } from '../text/line.ts';
import { plural } from '../text/numbers.ts';
import { visible } from '../text/visible.ts';
import { shorten } from '../text/wrap.ts';
import { differenceRows, type Row } from './difference.ts';
import { diffLines, diffSummary } from './file-diff.ts';
import type { Screen } from './screens.ts';
import { shortName } from './strip.ts';
import { paragraph, table } from './table.ts';

const BLANK: Line = [];
const LONGEST_LABEL = 28;
const LONGEST_LEADING_DIFF = 10;

const INTRODUCTIONS: Readonly<Record<ReviewReason, string>> = {
  pending: 'This project asks to use this server:',
  changed: 'This server has changed since you approved it:',
  'changed-variables': "The repository's settings now set these variables, which can change what its servers run:",
  unpinned: 'You approved this name before, but nothing records what it ran. It now runs:',
  'approved-by-repository': "Only the repository's own settings approve this server:",
  'approved-on-trust': 'With trust, this server starts unless you reject it:',
};

export function bodyOf(screen: Screen, review: Review, width: number, isRevealed: boolean): Line[] {
  const shown = (card: ReviewCard): ReviewCard => (isRevealed && card.unmasked) || card;
  const commands = (isRevealed && review.unmaskedCommands) || review.commands || [];
  const sections =
    screen.kind === 'trust'
      ? trustSections(screen.folder, commands, cardsApprovedOnTrust(review).map(shown), width)
      : serverSections(shown(screen.card), width);
  return sections
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (index > 0 ? [BLANK, ...lines] : lines));
}

export function hasMasks(screen: Screen, review: Review): boolean {
  if (screen.kind === 'server') return screen.card.unmasked !== undefined;
  return review.unmaskedCommands !== undefined || cardsApprovedOnTrust(review).some(({ unmasked }) => unmasked);
}

function cardsApprovedOnTrust({ cards }: Review): ReviewCard[] {
  return cards.filter(({ reason }) => reason === 'approved-on-trust');
}

function trustSections(folder: string, commands: readonly Field[], approved: ReviewCard[], width: number): Line[][] {
  const warning = (text: string, about: readonly unknown[]): Line[] =>
    about.length > 0 ? paragraph(text, width, 'caution') : [];
  return [
    paragraph(visible(folder), width, 'strong'),
    paragraph(
      "Trust lets the MCP servers that you approve start here. It also lets Claude Code use this repository's settings and hooks, which can run any command as you.",
      width,
    ),
    warning('With trust, these run unasked, and mcpctl does not gate them:', commands),
    table(
      commands.map((field) => fieldRow(field)),
      width,
    ),
    warning(`With trust, settings already approve ${plural(approved.length, 'server')}:`, approved),
    ...approved.flatMap((card) =>
      card.definitions.map((each) => table([nameRow(card), ...definitionRows(each)], width)),
    ),
  ];
}

function serverSections(card: ReviewCard, width: number): Line[][] {
  const { reason, definitions, changes, hint } = card;
  const wholeName = shortName(card) === visible(card.name) ? [] : [nameRow(card)];
  return [
    paragraph(INTRODUCTIONS[reason], width, reason === 'pending' ? undefined : 'caution'),
    ...(changes
      ? [changeTable(changes, width), paragraph(`Your answer is for ${plural(definitions.length, 'server')}:`, width)]
      : []),
    ...definitions.flatMap((each) => [
      ...changeSections(each, width),
      table([...definitionRows(each), ...wholeName], width),
    ]),
    hint === undefined ? [] : paragraph(visible(hint), width, 'faint'),
    ...definitions.flatMap(({ diffs = [] }) => (isLong(diffs) ? diffs.map((diff) => diffLines(diff, width)) : [])),
  ];
}

function changeSections({ changes, diffs = [] }: ShownDefinition, width: number): Line[][] {
  if (!changes) return [];
  const isUnseen = changes.length + diffs.length === 0;
  return [
    isUnseen
      ? paragraph('The change is in a part that is not shown, such as a masked value.', width)
      : changeTable(changes, width),
    ...(isLong(diffs)
      ? [diffs.flatMap((diff) => diffSummary(diff, width))]
      : diffs.map((diff) => diffLines(diff, width))),
    paragraph('As it stands now:', width),
  ];
}

/** Such diffs come last, so that the first page names every changed file and the server that runs it. */
function isLong(diffs: readonly FileDiff[]): boolean {
  return diffs.flatMap(({ lines }) => lines).length > LONGEST_LEADING_DIFF;
}

function changeTable(changes: readonly FieldChange[], width: number): Line[] {
  return table(differenceRows(changes), width);
}

function definitionRows({ fields, notes, location }: ShownDefinition): Row[] {
  return [
    ...fields.map((field, index) => fieldRow(field, index === 0 ? 'strong' : undefined)),
    fieldRow({ label: 'File', value: location }, 'faint'),
    ...notes.map((field) => fieldRow(field)),
  ];
}

function nameRow({ name }: ReviewCard): Row {
  return fieldRow({ label: 'Name', value: name }, 'accent');
}

function fieldRow({ label, value }: Field, tone?: Tone): Row {
  return {
    label: [{ text: `  ${shorten(visible(label), LONGEST_LABEL)}`, tone: 'faint' }],
    value: [{ text: visible(value), tone }],
  };
}
