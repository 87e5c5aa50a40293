import type { ReactElement } from 'react';
import type { Key } from './keys.ts';

export interface Terminal {
  readonly stdin: NodeJS.ReadStream;
  /** Where to draw, which may be the stderr stream. */
  readonly stdout: NodeJS.WriteStream;
  readonly color: boolean;
}

/** The room that a frame may take. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A prompt either goes on in some state or is over. */
export type Step<State, Result> = { readonly state: State } | { readonly result: Result };

export interface Prompt<State, Result> {
  readonly initial: State;
  /** Called once for each size of the terminal, so that text is not wrapped anew at every key. */
  layOut(size: Size): {
    update(state: State, key: Key): Step<State, Result>;
    view(state: State): ReactElement;
  };
}
