import { Box } from 'ink';
import type { ReactElement } from 'react';
import { ChoiceList, moveFocus } from './components/choice-list.tsx';
import { KEY_HINTS_HEIGHT, KeyHints } from './components/key-hints.tsx';
import { Rule } from './components/rule.tsx';
import type { Key } from './terminal/keys.ts';
import type { Size, Step, Terminal } from './terminal/prompt.ts';
import { runPrompt } from './terminal/run-prompt.tsx';
import { withCommas } from './text/numbers.ts';
import { topAround } from './text/viewport.ts';
import { visible } from './text/visible.ts';
import { shorten } from './text/wrap.ts';

interface PickOptions {
  readonly title: string;
  readonly items: readonly { readonly label: string; readonly detail: string }[];
}

interface PickState {
  readonly focus: number;
  readonly ticks: readonly boolean[];
}

/** A checklist with every item ticked at first. Gives the indexes of the ticked items, and none after Esc. */
export function pick(options: PickOptions, terminal: Terminal): Promise<readonly number[] | 'interrupted'> {
  return runPrompt<PickState, readonly number[]>(
    {
      initial: { focus: 0, ticks: options.items.map(() => true) },
      layOut: (size) => ({ update, view: (state) => <Checklist {...options} {...state} {...size} /> }),
    },
    terminal,
  );
}

function update({ focus, ticks }: PickState, key: Key): Step<PickState, readonly number[]> {
  switch (key.name) {
    case 'up':
    case 'down':
      return { state: { focus: moveFocus(focus, key.name, ticks.length), ticks } };
    case 'space':
      return { state: { focus, ticks: ticks.map((isTicked, index) => (index === focus ? !isTicked : isTicked)) } };
    case 'return':
      return { result: ticks.flatMap((isTicked, index) => (isTicked ? [index] : [])) };
    case 'escape':
      return { result: [] };
    default:
      return { state: { focus, ticks } };
  }
}

function Checklist({ title, items, focus, ticks, width, height }: PickOptions & PickState & Size): ReactElement {
  const rows = Math.max(1, height - KEY_HINTS_HEIGHT - 2);
  const top = topAround(focus, { height: rows, total: items.length });
  const choices = items.slice(top, top + rows).map(({ label, detail }, index) => ({
    label: `[${ticks[top + index] ? 'x' : ' '}] ${shorten(visible(label), width / 2)}`,
    detail: shorten(visible(detail), width),
  }));
  const ticked = `${withCommas(ticks.filter(Boolean).length)} of ${withCommas(items.length)} ticked`;
  return (
    <Box flexDirection="column">
      <Rule caption={[{ text: title, tone: 'accent' }]} width={width} />
      <ChoiceList choices={choices} focus={focus - top} />
      <Rule caption={[{ text: ticked }]} width={width} />
      <KeyHints hints={{ '↑↓': 'move', Space: 'tick', Enter: 'confirm', Esc: 'leave' }} />
    </Box>
  );
}
