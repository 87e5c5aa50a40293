import type { ConfigFile } from '@mcpctl/core';
import type { Pieces } from '../jsonc/fold.ts';
import type { Lock } from './lock.ts';

/** New content that is ready to take the old one's place. */
export interface Staged {
  /** False if another program created the file in the meantime. */
  commit(): boolean;
  discard(): void;
}

/** Where a JSON document is kept: a file, or an item in the macOS Keychain. */
export interface WriteTarget {
  readonly lock: Lock;
  /** Throws if the document must not be written. */
  checkWritable(): void;
  /** Whether it still holds what was read. */
  holds(text: ConfigFile['text']): boolean;
  stage(text: Pieces): Staged;
  /** Deletes a document that we have just created. */
  remove?(): void;
}
