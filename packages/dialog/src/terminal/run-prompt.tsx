import { render, useApp } from 'ink';
import { useEffect, useLayoutEffect, useMemo, useReducer, useState, type ReactElement } from 'react';
import { ColorContext } from '../components/text-line.tsx';
import { Canvas } from './canvas.ts';
import { readKeys, type Key } from './keys.ts';
import type { Prompt, Size, Step, Terminal } from './prompt.ts';

/** Shows a prompt until it has a result, then leaves the terminal as it was. */
export async function runPrompt<State, Result>(
  prompt: Prompt<State, Result>,
  terminal: Terminal,
): Promise<Result | 'interrupted'> {
  const canvas = new Canvas(terminal.stdout);
  const app = render(<LivePrompt prompt={prompt} terminal={terminal} canvas={canvas} />, {
    stdin: terminal.stdin,
    stdout: canvas as NodeJS.WritableStream as NodeJS.WriteStream,
    // In this mode ink writes each frame whole and leaves the painting to the stream.
    debug: true,
    patchConsole: false,
  });
  // On a signal, ink ends the app without a result.
  return ((await app.waitUntilExit()) as Result | undefined) ?? 'interrupted';
}

interface LivePromptProps<State, Result> {
  readonly prompt: Prompt<State, Result>;
  readonly terminal: Terminal;
  readonly canvas: Canvas;
}

function LivePrompt<State, Result>({ prompt, terminal, canvas }: LivePromptProps<State, Result>): ReactElement {
  type Progress = Step<State, Result | 'interrupted'>;
  const { exit } = useApp();
  // Unset, and so nothing drawn, until keys are being read: the terminal would echo an early key into the frame.
  const [size, setSize] = useState<Size>();
  const layout = useMemo(() => size && prompt.layOut(size), [prompt, size]);
  const [step, press] = useReducer(
    (current: Progress, key: Key | 'interrupted'): Progress => {
      if (key === 'interrupted') return { result: key };
      return 'state' in current && layout ? layout.update(current.state, key) : current;
    },
    { state: prompt.initial },
  );

  // As effects, these are undone however the app ends, by a signal too.
  useLayoutEffect(() => readKeys(terminal.stdin, press), [terminal]);
  useLayoutEffect(() => canvas.open(), [canvas]);
  useLayoutEffect(() => {
    const resize = (): void => setSize(canvas.size);
    resize();
    terminal.stdout.on('resize', resize);
    return () => void terminal.stdout.off('resize', resize);
  }, [terminal, canvas]);
  useEffect(() => {
    if ('result' in step) exit(step.result);
  }, [step, exit]);

  return <ColorContext value={terminal.color}>{'state' in step && layout?.view(step.state)}</ColorContext>;
}
