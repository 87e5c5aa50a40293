// The built bin in a real pseudo-terminal, with a terminal emulator to read its screen.
import { afterEach } from '@jest/globals';
import { spawn, type IPty } from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { MCPCTL, type RunOptions, type Sandbox } from './sandbox.ts';

const KEYS = {
  up: '\u001b[A',
  down: '\u001b[B',
  right: '\u001b[C',
  left: '\u001b[D',
  home: '\u001b[H',
  end: '\u001b[F',
  pageUp: '\u001b[5~',
  pageDown: '\u001b[6~',
  enter: '\r',
  space: ' ',
  backspace: '\u007f',
  escape: '\u001b',
  ctrlC: '\u0003',
};

/** Below jest's own limit, so that a failure can show the screen. */
const PATIENCE_MS = 30_000;

export interface TerminalOptions extends Omit<RunOptions, 'stdin' | 'user'> {
  /** 80 by default. */
  columns?: number;
  /** 24 by default. */
  rows?: number;
}

const running = new Set<TerminalRun>();

afterEach(() => {
  for (const run of running) run.kill('SIGKILL');
});

/** Starts the bin on a terminal. If it still runs when the current test ends, it is killed. */
export function onTerminal(sandbox: Sandbox, args: string[] = [], options: TerminalOptions = {}): TerminalRun {
  return new TerminalRun(sandbox, args, options);
}

export class TerminalRun {
  /** The exit status as a shell gives it (128 plus the number of a signal), once all output is on the screen. */
  readonly exit: Promise<number>;
  /** All that the program wrote, escape sequences included. */
  output = '';
  readonly #pty: IPty;
  readonly #emulator: xterm.Terminal;

  constructor(sandbox: Sandbox, args: string[], options: TerminalOptions) {
    const [program = '', ...first] = options.program ?? MCPCTL;
    const size = { cols: options.columns ?? 80, rows: options.rows ?? 24 };
    this.#emulator = new xterm.Terminal({ ...size, allowProposedApi: true });
    this.#pty = spawn(program, [...first, ...args], {
      ...size,
      name: 'xterm-256color',
      cwd: sandbox.path(options.cwd ?? 'project'),
      env: { ...sandbox.env, ...options.env },
    });
    running.add(this);
    this.#pty.onData((text) => {
      this.output += text;
      this.#emulator.write(text);
    });
    this.exit = new Promise((resolve) => {
      this.#pty.onExit(({ exitCode, signal }) => {
        running.delete(this);
        this.#emulator.write('', () => resolve(signal ? 128 + signal : exitCode));
      });
    });
  }

  /** What is shown, with what has scrolled off the top. A line that the terminal itself wrapped counts as one. */
  screen(): string {
    const buffer = this.#emulator.buffer.active;
    let text = '';
    for (let row = 0; row < buffer.length; row++) {
      const line = buffer.getLine(row)!;
      text += (row === 0 || line.isWrapped ? '' : '\n') + line.translateToString(true);
    }
    return text.trimEnd();
  }

  /** Resolves with the screen as soon as it shows `expected`. */
  waitFor(expected: string | RegExp): Promise<string> {
    return new Promise((resolve, reject) => {
      const look = (isLastChance: boolean): void => {
        const screen = this.screen();
        const isShown = typeof expected === 'string' ? screen.includes(expected) : expected.test(screen);
        if (!isShown && !isLastChance) return;
        clearTimeout(timer);
        watcher.dispose();
        if (isShown) resolve(screen);
        else reject(new Error(`The screen never showed ${String(expected)}:\n${screen}`));
      };
      const timer = setTimeout(() => look(true), PATIENCE_MS);
      const watcher = this.#emulator.onWriteParsed(() => look(false));
      void this.exit.then(() => look(true));
      look(false);
    });
  }

  /** Sends the keys in one write. */
  press(...keys: (keyof typeof KEYS)[]): void {
    this.type(keys.map((key) => KEYS[key]).join(''));
  }

  type(text: string): void {
    this.#pty.write(text);
  }

  /** Like a terminal, marks the text as pasted only if the program has asked for that. */
  paste(text: string): void {
    const typed = text.replaceAll('\n', '\r');
    this.type(this.#emulator.modes.bracketedPasteMode ? `\u001b[200~${typed}\u001b[201~` : typed);
  }

  resize(columns: number, rows: number): void {
    this.#emulator.resize(columns, rows);
    this.#pty.resize(columns, rows);
  }

  kill(signal: NodeJS.Signals): void {
    this.#pty.kill(signal);
  }
}
