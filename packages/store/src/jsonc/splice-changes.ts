// Makes changes in a text of any layout. jsonc-parser's own `modify` is not used: it corrupts arrays and eats comments.
import { applyChanges, isAmong, valueAt, type Change, type FileEdit, type JsonObject } from '@mcpctl/core';
import { getNodeValue, parseTree, type Node } from 'jsonc-parser';
import { appendMembers } from './append.ts';
import { format, indentAt, startsLine, styleOf } from './layout.ts';
import { removeMembers } from './remove.ts';
import { scan } from './scan.ts';
import { splice, type Splice } from './splice.ts';

/** `body` is the file's text after its byte order mark. */
export function spliceChanges(body: string, { file, changes, dropTrailingCommas }: FileEdit): string {
  let [text, current] = [withRootObject(body), file];
  for (const change of changes) {
    const value = applyChanges(current, [change]);
    if (value !== current.value) text = splice(text, splicesFor(text, change, value));
    current = { ...current, value };
  }
  return dropTrailingCommas ? splice(text, scan(text).trailingCommas) : text;
}

/** A file may hold nothing but blank lines and comments. */
function withRootObject(text: string): string {
  if (/^\s*\{/.test(text) || parseTree(text)) return text;
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  return `${text}${/[\r\n]$/.test(text) ? '' : eol}{}${eol}`;
}

/** `after` is the whole file's value once the change is made. */
function splicesFor(text: string, change: Change, after: JsonObject): Splice[] {
  const root = parseTree(text, [], { allowTrailingComma: true });
  if (!root) return [];
  const style = styleOf(text, root);
  let node = root;
  for (const [index, key] of change.path.entries()) {
    const hasKey = (property: Node): boolean => property.children?.[0]?.value === key;
    // Of duplicate keys the last one counts, so all must go.
    if (change.op === 'delete' && index === change.path.length - 1) return removeMembers(text, node, hasKey);
    const child = node.children?.findLast(hasKey)?.children?.[1];
    if (!child) {
      return appendMembers(text, node, [{ key, value: valueAt(after, change.path.slice(0, index + 1)) }], style);
    }
    node = child;
  }
  if (change.op === 'replace') {
    const item = node.children?.[change.index];
    return item ? [{ offset: item.offset, length: item.length, content: JSON.stringify(change.to) }] : [];
  }
  const value = valueAt(after, change.path);
  if (node.type === 'array' && change.op === 'exclude') {
    const isUnwanted = isAmong(change.items);
    return removeMembers(text, node, (item) => isUnwanted(getNodeValue(item)));
  }
  if (node.type === 'array' && change.op === 'include' && Array.isArray(value)) {
    return appendMembers(
      text,
      node,
      value.slice(node.children?.length).map((item: unknown) => ({ value: item })),
      style,
    );
  }
  const keyOffset = node.parent?.offset ?? 0;
  const content = format(value, style, startsLine(text, keyOffset) ? indentAt(text, keyOffset) : undefined);
  return [{ offset: node.offset, length: node.length, content }];
}
