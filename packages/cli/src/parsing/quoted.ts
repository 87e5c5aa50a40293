// Imported as `#quoted`, so that only a command line with a mistake loads the masking.
import { maskText } from '@mcpctl/core';

/** A word of the command line, as an error may show it. */
export function quoted(word: string): string {
  return `"${maskText(word)}"`;
}
