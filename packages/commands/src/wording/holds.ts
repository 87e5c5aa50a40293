import { isString, maskText, stringAt, type ListItem } from '@mcpctl/core';

/** A hold is by name, unless another server has the same one. */
export function heldNames(items: readonly ListItem[]): string[] {
  return items.map((item) =>
    isString(item)
      ? item
      : (stringAt(item, ['serverName']) ?? `the server ${maskText(Object.values(item).flat().join(' '))}`),
  );
}
