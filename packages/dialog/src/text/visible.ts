import { escapeInvisible } from '@mcpctl/core';
import { withCommas } from './numbers.ts';

/** Longer than any indentation, so it can only serve to push what follows out of sight. */
const PADDING = /([\s\p{Cc}\p{Cf}])\1{23,}/gu;

/** Text from a file as it may be shown: invisible characters are spelled out, and padding is counted. */
export function visible(text: string): string {
  return escapeInvisible(
    text.replace(
      PADDING,
      (run, character: string) => `‹'${character}' × ${withCommas(run.length / character.length)}›`,
    ),
  );
}
