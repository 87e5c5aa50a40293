import { escapeInvisible, ruleText } from '@mcpctl/core';
import type { Line } from '../terminal/output.ts';
import { row } from '../wording/entries.ts';

export function ruleLines(rules: readonly unknown[]): Line[] {
  return rules.map(ruleText).map(([kind, value]) => row(kind, escapeInvisible(value)));
}
