import { Box } from 'ink';
import { ChoiceList } from './components/choice-list.tsx';
import { KeyHints } from './components/key-hints.tsx';
import { TextLines } from './components/text-line.tsx';
import type { Key } from './terminal/keys.ts';
import type { Step, Terminal } from './terminal/prompt.ts';
import { runPrompt } from './terminal/run-prompt.tsx';
import { visible } from './text/visible.ts';
import { wrap } from './text/wrap.ts';

interface ConfirmOptions {
  readonly question: string;
  readonly no: string;
  readonly yes: string;
}

/** Asks a question with two answers. `no` is focused, and is what Esc means. */
export function confirm({ question, no, yes }: ConfirmOptions, terminal: Terminal): Promise<boolean | 'interrupted'> {
  return runPrompt<boolean, boolean>(
    {
      initial: false,
      layOut: ({ width }) => ({
        update,
        view: (isYes) => (
          <Box flexDirection="column">
            <TextLines lines={wrap([{ text: visible(question), tone: 'strong' }], width)} />
            <ChoiceList choices={[{ label: no }, { label: yes }]} focus={isYes ? 1 : 0} />
            <KeyHints hints={{ '↑↓': 'move', Enter: 'choose', Esc: 'leave' }} />
          </Box>
        ),
      }),
    },
    terminal,
  );
}

function update(isYes: boolean, key: Key): Step<boolean, boolean> {
  switch (key.name) {
    case 'up':
    case 'down':
      return { state: !isYes };
    case 'return':
      return { result: isYes };
    case 'escape':
      return { result: false };
    default:
      // As in the review, an Enter after stray text must not agree to anything.
      return { state: false };
  }
}
