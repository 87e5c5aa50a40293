import { TextLines } from './components/text-line.tsx';
import type { Key } from './terminal/keys.ts';
import type { Step, Terminal } from './terminal/prompt.ts';
import { runPrompt } from './terminal/run-prompt.tsx';
import type { Line } from './text/line.ts';
import { wrap } from './text/wrap.ts';

type Reply = { readonly secret: string } | 'interrupted';

/** What Ctrl-U sends, the usual way to start a hidden entry over. */
const KILL_LINE = '\u0015';

/** Reads a secret without showing it or its length. Esc, like Ctrl-C, interrupts. */
export function askSecret(prompt: string, terminal: Terminal): Promise<Reply> {
  const line = (secret: string): Line => [
    { text: `${prompt.trimEnd()} `, tone: 'strong' },
    { text: secret === '' ? '(type or paste; it stays hidden)' : '(hidden; Enter when done)', tone: 'faint' },
  ];
  return runPrompt<string, Reply>(
    {
      initial: '',
      layOut: ({ width }) => ({ update, view: (secret) => <TextLines lines={wrap(line(secret), width)} /> }),
    },
    terminal,
  );
}

function update(secret: string, key: Key): Step<string, Reply> {
  switch (key.name) {
    case 'text':
      // A pasted secret often brings a line break along.
      return { state: key.text === KILL_LINE ? '' : secret + key.text.replace(/\p{Cc}/gu, '') };
    case 'space':
      return { state: `${secret} ` };
    case 'backspace':
      return { state: secret.replace(/.$/u, '') };
    case 'return':
      return { result: { secret } };
    case 'escape':
      return { result: 'interrupted' };
    default:
      return { state: secret };
  }
}
