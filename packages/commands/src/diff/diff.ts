import { relative } from 'node:path';
import { compareRepository, UserError, withSlashes, type RepositoryChange, type Snapshot } from '@mcpctl/core';
import { fileDiffs, lineOf } from '@mcpctl/store';
import type { Context } from '../context.ts';
import { print, printJson } from '../terminal/output.ts';
import { loadPairs } from './load-pairs.ts';
import { markdownLines, terminalLines, type ShownChange } from './report.ts';

export interface DiffOptions {
  readonly check?: boolean;
  readonly json?: boolean;
  readonly markdown?: boolean;
}

export function diff(context: Context, revision: string = 'HEAD', { check, json, markdown }: DiffOptions = {}): number {
  if (json && markdown) throw new UserError('Give either --json or --markdown, not both.');
  const pairs = loadPairs(context, revision);
  const changes = shownChanges(compareRepository(pairs), pairs[0].current);
  if (json) printJson(context, changes);
  else print(context, (markdown ? markdownLines : terminalLines)(changes, revision));
  return check && changes.length > 0 ? 1 : 0;
}

function shownChanges(changes: readonly RepositoryChange[], top: Snapshot): ShownChange[] {
  // One start of git for all the files, and one diff of a file that several servers name.
  const named = new Map(changes.flatMap(({ files }) => files).map((file) => [JSON.stringify(file), file]));
  const made = fileDiffs(top, [...named.values()], 'revision');
  const diffs = new Map([...named.keys()].map((key, index) => [key, made[index]]));
  return changes.map(({ kind, change, name, place, fields, files }) => {
    const file = withSlashes(relative(top.folders.cwd, place.file.path)) || '.';
    return {
      kind,
      change,
      name: name ?? file,
      file,
      line: change === 'removed' ? null : (lineOf(place) ?? null),
      fields,
      diffs: files.flatMap((each) => diffs.get(JSON.stringify(each)) ?? []),
    };
  });
}
