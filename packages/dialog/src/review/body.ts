// The text between a screen's rules, wrapped to the terminal's width.
import type { Field, FieldChange, FileDiff, Review, ReviewCard, ReviewReason, ShownDefinition } from '@mcpctl/core';
import type { Line, Tone } from '../text/line.ts';
import { plural } from '../text/numbers.ts';
import { visible } from '../text/visible.ts';
import { shorten, wrap } from '../text/wrap.ts';
import { differenceRows, type Row } from './difference.ts';
import type { Screen } from './screens.ts';
import { shortName } from './strip.ts';
import { paragraph, table } from './table.ts';

interface View {
  readonly width: number;
  readonly isRevealed: boolean;
}

const BLANK: Line = [];
const LONGEST_LABEL = 28;
const DIFF_TONES: Readonly<Record<string, Tone>> = { '+': 'good', '-': 'bad', '@': 'faint' };

const INTRODUCTIONS: Readonly<Record<ReviewReason, string>> = {
  pending: 'This project asks to use this server:',
  changed: 'This server has changed since you approved it:',
  'changed-variables': "The repository's settings now set these variables, which can change what its servers run:",
  unpinned: 'You approved this name before, but nothing records what it ran. It now runs:',
  'approved-by-repository': "Only the repository's own settings approve this server:",
  'approved-on-trust': 'With trust, this server starts unless you reject it:',
};

export function bodyOf(screen: Screen, review: Review, view: View): Line[] {
  const sections =
    screen.kind === 'trust' ? trustSections(screen.folder, review, view) : serverSections(screen.card, view);
  return sections
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (index > 0 ? [BLANK, ...lines] : lines));
}

function trustSections(folder: string, { cards, commands = [] }: Review, view: View): Line[][] {
  const { width } = view;
  const approved = cards.filter(({ reason }) => reason === 'approved-on-trust');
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
      card.definitions.map((each) => table([nameRow(card), ...definitionRows(each, view)], width)),
    ),
    maskHint(approved, view),
  ];
}

function serverSections(card: ReviewCard, view: View): Line[][] {
  const { reason, definitions, changes, hint } = card;
  const { width } = view;
  const wholeName = shortName(card) === visible(card.name) ? [] : [nameRow(card)];
  return [
    paragraph(INTRODUCTIONS[reason], width, reason === 'pending' ? undefined : 'caution'),
    ...(changes
      ? [changeTable(changes, width), paragraph(`Your answer is for ${plural(definitions.length, 'server')}:`, width)]
      : []),
    ...definitions.flatMap((each) => [
      ...changeSections(each, width),
      table([...definitionRows(each, view), ...wholeName], width),
    ]),
    maskHint([card], view),
    hint === undefined ? [] : paragraph(visible(hint), width, 'faint'),
  ];
}

function changeSections({ changes, diffs = [] }: ShownDefinition, width: number): Line[][] {
  if (!changes) return [];
  const isUnseen = changes.length + diffs.length === 0;
  return [
    isUnseen
      ? paragraph('The change is in a part that is not shown, such as a masked value.', width)
      : changeTable(changes, width),
    ...diffs.map((diff) => diffLines(diff, width)),
    paragraph('As it stands now:', width),
  ];
}

function changeTable(changes: readonly FieldChange[], width: number): Line[] {
  return table(differenceRows(changes), width);
}

/** The sign has a column of its own, so that no wrapped line can pass for an unchanged one. */
function diffLines({ path, lines, note }: FileDiff, width: number): Line[] {
  return [
    ...wrap([{ text: visible(path), tone: 'strong' }, { text: note === undefined ? '' : `: ${note}` }], width),
    ...lines.flatMap((line) => {
      const sign = line.charAt(0);
      const tone = DIFF_TONES[sign];
      if (sign === '@') return paragraph(line, width, tone);
      // Deep indentation is counted too, like any other padding.
      const text = visible(line.slice(1).replaceAll('\t', '  '));
      return wrap([{ text, tone }], width - 2).map((row): Line => [{ text: `${sign} `, tone }, ...row]);
    }),
  ];
}

function definitionRows({ fields, unmasked, notes, location }: ShownDefinition, { isRevealed }: View): Row[] {
  return [
    ...(isRevealed ? unmasked : fields).map((field, index) => fieldRow(field, index === 0 ? 'strong' : undefined)),
    fieldRow({ label: 'File', value: location }, 'faint'),
    ...notes.map((field) => fieldRow(field)),
  ];
}

function maskHint(cards: readonly ReviewCard[], { width, isRevealed }: View): Line[] {
  const hasMask = ({ fields, unmasked }: ShownDefinition): boolean =>
    fields.some(({ value }, index) => value !== unmasked[index]?.value);
  if (!cards.some(({ definitions }) => definitions.some(hasMask))) return [];
  return paragraph(isRevealed ? 'Tab masks the secrets again.' : 'Tab shows what is masked.', width, 'faint');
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
