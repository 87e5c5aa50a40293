// The text between a screen's rules, wrapped to the terminal's width.
import type { Field, Review, ReviewCard } from '@mcpctl/core';
import { plainText, type Line, type Tone } from '../text/line.ts';
import { plural } from '../text/numbers.ts';
import { visible } from '../text/visible.ts';
import { widthOf } from '../text/width.ts';
import { wrap } from '../text/wrap.ts';
import { differenceRows, type Row } from './difference.ts';
import type { Screen } from './screens.ts';
import { shortName } from './strip.ts';

/** With less room than this beside the labels, values go below them. */
const MIN_VALUE_WIDTH = 20;

const BLANK: Line = [];

export function bodyOf(screen: Screen, review: Review, width: number): Line[] {
  return screen.kind === 'trust' ? trustBody(screen.folder, review.cards, width) : serverBody(screen.card, width);
}

function trustBody(folder: string, cards: readonly ReviewCard[], width: number): Line[] {
  const approved = cards.filter(({ reason }) => reason === 'approved-on-trust');
  const warning = `With trust, settings already approve ${plural(approved.length, 'server')}:`;
  return [
    ...paragraph(visible(folder), width, 'strong'),
    BLANK,
    ...paragraph(
      "Trust lets the MCP servers that you approve start here. It also lets Claude Code use this repository's settings and hooks, which can run any command as you.",
      width,
    ),
    ...(approved.length > 0 ? [BLANK, ...paragraph(warning, width, 'caution')] : []),
    ...approved.flatMap((card) => [BLANK, ...table([nameRow(card), ...definitionRows(card)], width)]),
  ];
}

function serverBody(card: ReviewCard, width: number): Line[] {
  const isNameShortened = shortName(card) !== visible(card.name);
  const definition = [...definitionRows(card), ...(isNameShortened ? [nameRow(card)] : [])];
  return [...introduction(card, width), BLANK, ...table(definition, width)];
}

function introduction({ reason, changes = [] }: ReviewCard, width: number): Line[] {
  switch (reason) {
    case 'pending':
      return paragraph('This project asks to use this server:', width);
    case 'approved-on-trust':
      return paragraph('With trust, this server starts unless you reject it:', width, 'caution');
    case 'changed':
      return [
        ...paragraph('This server has changed since you approved it:', width, 'caution'),
        BLANK,
        ...(changes.length > 0
          ? table(differenceRows(changes), width)
          : paragraph('The change is in a part that is not shown, such as a masked value.', width)),
        BLANK,
        ...paragraph('As it stands now:', width),
      ];
  }
}

function definitionRows({ fields, location }: ReviewCard): Row[] {
  return [
    ...fields.map((field, index) => fieldRow(field, index === 0 ? 'strong' : undefined)),
    fieldRow({ label: 'File', value: location }, 'faint'),
  ];
}

function nameRow({ name }: ReviewCard): Row {
  return fieldRow({ label: 'Name', value: name }, 'accent');
}

function fieldRow({ label, value }: Field, tone?: Tone): Row {
  return { label: [{ text: `  ${visible(label)}`, tone: 'faint' }], value: [{ text: visible(value), tone }] };
}

function paragraph(text: string, width: number, tone?: Tone): Line[] {
  return wrap([{ text, tone }], width);
}

/** Values stay in their own column, so that none can pass for a label or a choice. */
function table(rows: readonly Row[], width: number): Line[] {
  const labelWidth = ({ label }: Row): number => widthOf(plainText(label));
  const column = rows.reduce((widest, row) => Math.max(widest, labelWidth(row)), 0) + 2;
  const isStacked = width - column < MIN_VALUE_WIDTH;
  const indent = isStacked ? 4 : column;
  return rows.flatMap((row) => {
    const lines = wrap(row.value, width - indent).map((line, index): Line => {
      const hasLabel = index === 0 && !isStacked;
      return [...(hasLabel ? row.label : []), { text: ' '.repeat(indent - (hasLabel ? labelWidth(row) : 0)) }, ...line];
    });
    return isStacked ? [row.label, ...lines] : lines;
  });
}
