import { applyChanges, type FileEdit } from '@mcpctl/core';
import { realPath } from '../files/paths.ts';

/** One edit for each file, in the order of their first mention. */
export function mergeEdits(edits: readonly FileEdit[]): FileEdit[] {
  const byPath = new Map<string, FileEdit>();
  for (const edit of edits) {
    const earlier = byPath.get(edit.file.path);
    byPath.set(edit.file.path, { ...earlier, ...edit, changes: [...(earlier?.changes ?? []), ...edit.changes] });
  }
  return [...byPath.values()].filter((edit) => !isDoneBy(byPath.get(realPath(edit.file.path)), edit));
}

/** A worktree's `.claude` may be a link to the main checkout's. Nothing need go through it if the file gets the same edit directly. */
function isDoneBy(direct: FileEdit | undefined, linked: FileEdit): boolean {
  if (!direct || direct === linked || linked.file.problem || linked.dropTrailingCommas) return false;
  const value = applyChanges(direct.file, direct.changes);
  return applyChanges({ ...linked.file, value }, linked.changes) === value;
}
