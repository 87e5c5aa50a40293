import { PassThrough } from 'node:stream';
import type { Terminal } from '../terminal/prompt.ts';

/** Streams that pass for a terminal. Keys written to `stdin` before a prompt starts are read by it. */
export function fakeTerminal() {
  const stdin = Object.assign(new PassThrough(), {
    isRaw: false,
    setRawMode: (isRaw: boolean) => Object.assign(stdin, { isRaw }),
  });
  const stdout = Object.assign(new PassThrough({ encoding: 'utf8' }), { columns: 80, rows: 24 });
  let output = '';
  stdout.on('data', (text: string) => (output += text));
  return { stdin, output: () => output, terminal: { stdin, stdout, color: false } as unknown as Terminal };
}
