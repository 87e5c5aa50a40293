import type { ConfigFile, Place } from '@mcpctl/core';
import { visit } from 'jsonc-parser';
import { splitByteOrderMark } from './parse.ts';

interface KeyNode {
  readonly line?: number;
  children?: Map<string, KeyNode>;
}

const indexes = new WeakMap<ConfigFile, KeyNode>();

/** The line of a key, or of the nearest of its parents that is there. Of duplicates, the last: the one that counts. */
export function lineOf({ file, path }: Place): number | undefined {
  if (path.length === 0 || file.problem) return file.problem?.line;
  let node = indexes.get(file) ?? indexKeys(file);
  for (const key of path) {
    const child = node.children?.get(key);
    if (!child) break;
    node = child;
  }
  return node.line;
}

function indexKeys(file: ConfigFile): KeyNode {
  const root: KeyNode = {};
  const open: KeyNode[] = [];
  let current = root;
  const close = (): void => void open.pop();
  visit(
    splitByteOrderMark(file.text ?? '')[1],
    {
      onObjectBegin: () => void open.push(current),
      onObjectEnd: close,
      // No path leads into an array. Without `onArrayEnd`, the visitor would never resume after one.
      onArrayBegin: () => false,
      onArrayEnd: () => {},
      onObjectProperty: (key, _offset, _length, line) => {
        const parent = open.at(-1) ?? root;
        current = { line: line + 1 };
        (parent.children ??= new Map()).set(key, current);
      },
    },
    { allowTrailingComma: true },
  );
  indexes.set(file, root);
  return root;
}
