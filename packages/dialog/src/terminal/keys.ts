// ink's `useInput` reports all that arrives in one chunk as one text, Enter and Ctrl-C included, and goes on reading
// stdin after the app is gone. Node's decoder gives each key by itself.
import { emitKeypressEvents, type Interface, type Key as Keypress } from 'node:readline';
import { PassThrough } from 'node:stream';

const NAMED_KEYS = [
  'up',
  'down',
  'left',
  'pageup',
  'pagedown',
  'home',
  'end',
  'return',
  'space',
  'backspace',
  'escape',
  'tab',
] as const;

/** Whatever was typed or pasted and is not a key with a meaning of its own comes as `text`. */
export type Key = { readonly name: (typeof NAMED_KEYS)[number] } | { readonly name: 'text'; readonly text: string };

/** How long to wait for the rest of an arrow key before taking its first byte for Esc. Node waits half a second. */
const DECODING = { escapeCodeTimeout: 100 } as unknown as Interface;

/** Reports keys until the returned function is called. Ctrl-C and the loss of the terminal are `interrupted`. */
export function readKeys(stdin: NodeJS.ReadStream, report: (key: Key | 'interrupted') => void): () => void {
  const interrupt = (): void => report('interrupted');
  // The decoder cannot be detached from a stream, so it gets one of its own.
  const decoder = new PassThrough();
  let pasted: string | undefined;

  emitKeypressEvents(decoder, DECODING);
  decoder.on('keypress', (text: string | undefined, { name, ctrl }: Keypress) => {
    if (ctrl && name === 'c') return interrupt();
    if (name === 'paste-start') {
      pasted ??= '';
    } else if (pasted === undefined) {
      const key = keyOf(name, text);
      if (key) report(key);
    } else if (name === 'paste-end') {
      report({ name: 'text', text: pasted });
      pasted = undefined;
    } else {
      pasted += text ?? '';
    }
  });
  stdin.on('end', interrupt).on('error', interrupt).setRawMode(true).pipe(decoder);

  return () => {
    decoder.removeAllListeners('keypress');
    stdin.unpipe(decoder).setRawMode(false).off('end', interrupt).off('error', interrupt);
  };
}

/** An Enter typed before the prompt was there arrives as a line feed, not as `return`, and so is mere text. */
function keyOf(name: string | undefined, text: string | undefined): Key | undefined {
  const known = NAMED_KEYS.find((candidate) => candidate === name);
  if (known) return { name: known };
  return text === undefined ? undefined : { name: 'text', text };
}
