import { stripTerminalSequences } from '@mcpctl/core';
import { eastAsianWidth } from 'get-east-asian-width';

/** A combining mark counts as a column too: terminals disagree about them, and a row must never be too wide. */
export function columnsOf(codePoint: number): number {
  return codePoint < 0x7f ? 1 : eastAsianWidth(codePoint);
}

export function widthOf(text: string): number {
  let width = 0;
  for (const character of stripTerminalSequences(text)) width += columnsOf(character.codePointAt(0) ?? 0);
  return width;
}

/** As `padEnd`, but by columns. */
export function padded(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - widthOf(text)));
}
