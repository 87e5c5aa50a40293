import { blankControls, isString, ruleText, stringAt, type GatePolicy, type ListItem } from '@mcpctl/core';
import { describeProblem } from '@mcpctl/store';

export const MOST_ANNOUNCED = 8;

/** A hold is by name, unless another server has the same one. */
export function heldNames(items: readonly ListItem[]): string[] {
  return items.map((item) =>
    isString(item) ? item : (stringAt(item, ['serverName']) ?? `the server ${ruleText(item)[1]}`),
  );
}

/** What Claude Code shows inside the session. */
export function blockedNotice(names: readonly string[]): string {
  const list = names.slice(0, MOST_ANNOUNCED).join(', ') + (names.length > MOST_ANNOUNCED ? ' and others' : '');
  return `mcpctl has blocked these MCP servers: ${blankControls(list)}. Run \`mcpctl\` in a terminal to review them, then start Claude Code again.`;
}

export function opaqueReasons({ opaque }: GatePolicy): string[] {
  return opaque.flatMap((file) => (file.problem ? [describeProblem(file, file.problem)] : []));
}
