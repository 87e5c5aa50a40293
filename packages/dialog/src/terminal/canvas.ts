import { Writable } from 'node:stream';
import type { Size } from './prompt.ts';

const CSI = '\u001b[';
const ERASE_LINE = `${CSI}2K`;
const ERASE_BELOW = `${CSI}J`;
/** Hides the cursor and has the terminal mark pasted text. */
const TAKE_OVER = `${CSI}?25l${CSI}?2004h`;
const HAND_BACK = `${CSI}?25h${CSI}?2004l`;

/**
 * Paints each frame that ink writes over the one before. ink's own painter draws nothing while `CI` is set, and wipes
 * the user's scrollback when the window gets shorter than the frame.
 */
export class Canvas extends Writable {
  readonly #screen: NodeJS.WriteStream;

  constructor(screen: NodeJS.WriteStream) {
    super({ decodeStrings: false });
    this.#screen = screen;
  }

  /** A terminal that was never given a size, as in some containers, reports 0. */
  get columns(): number {
    return this.#screen.columns || 80;
  }

  /** One row is kept free: the line break after a frame would otherwise scroll its first line away. */
  get size(): Size {
    return { width: this.columns, height: Math.max(1, (this.#screen.rows || 24) - 1) };
  }

  /** Takes the terminal over until the returned function is called, which leaves no trace of any frame. */
  open(): () => void {
    this.#screen.write(TAKE_OVER);
    return () => void this.#screen.write(`\r${ERASE_BELOW}${HAND_BACK}`);
  }

  /** The cursor rests at the top of the frame, the one place that is still known after the terminal rewraps lines. */
  override _write(frame: string, _encoding: BufferEncoding, done: () => void): void {
    if (frame.trim() !== '') {
      const lines = frame.split('\n').slice(-this.size.height);
      this.#screen.write(
        `\r${lines.map((line) => `${ERASE_LINE}${line}\r\n`).join('')}${ERASE_BELOW}${CSI}${lines.length}A`,
      );
    }
    done();
  }
}
