// Diffs are made here and not by git, which would run the repository's diff drivers.
import { isUtf8 } from 'node:buffer';
import { maskCode, type FileChange, type FileDiff } from '@mcpctl/core';
import { structuredPatch } from 'diff';
import type { Repository } from './git.ts';
import { readBlobs } from './objects.ts';

const LARGEST_FILE_BYTES = 2 * 1024 * 1024;
/** Past this many changed lines the search for the shortest diff gets slow, and both files are shown whole. */
const MOST_EDITS = 2000;

/** What is said of a file that has no earlier version, by what it is compared with. */
const NO_EARLIER_VERSION = { pin: 'the pin does not have it', revision: 'it is new' };

type Baseline = keyof typeof NO_EARLIER_VERSION;

export function fileDiffs(
  repository: Repository,
  changes: readonly FileChange[],
  baseline: Baseline,
  mask: (line: string) => string = maskCode,
): FileDiff[] {
  const { checkout, cwd } = repository.folders;
  // Of a conflict's sides, the last is the one being merged in.
  const objectOf = (version: string | undefined): string | undefined => version?.split('+').at(-1);
  const objects = changes.flatMap(({ from, to }) => [objectOf(from) ?? [], objectOf(to) ?? []].flat());
  const blobs = readBlobs(repository, checkout ?? cwd, objects);
  return changes.map(({ path, from, to }) => {
    if (to === undefined) return { path, lines: [], note: 'it is gone, or git no longer tracks it' };
    const [old, current] = [from, to].map((version) => blobs.get(objectOf(version) ?? ''));
    const versions = `${objectOf(from)?.slice(0, 12) ?? 'nothing'} to ${objectOf(to)?.slice(0, 12)}`;
    if (!current) return { path, lines: [], note: `it went from ${versions}, and git has no text to show` };
    if (![old, current].every((bytes) => !bytes || isShowable(bytes))) {
      return { path, lines: [], note: `it went from ${versions}, and is too large to show or is not text` };
    }
    const lines = unifiedDiff(String(old ?? ''), String(current)).map((line) => line.charAt(0) + mask(line.slice(1)));
    return { path, lines, note: noteOn(from, to, old, baseline) };
  });
}

function noteOn(from: string | undefined, to: string, old: Buffer | undefined, baseline: Baseline): string | undefined {
  if (to.includes('+')) return 'it is in conflict, and this is the side being merged in';
  if (from === undefined) return `${NO_EARLIER_VERSION[baseline]}, so all of it is shown`;
  return old ? undefined : 'git no longer has the earlier version, so all of it is shown';
}

function isShowable(bytes: Buffer): boolean {
  return bytes.length <= LARGEST_FILE_BYTES && isUtf8(bytes) && !bytes.includes(0);
}

function unifiedDiff(old: string, current: string): string[] {
  const patch = structuredPatch('', '', old, current, '', '', { context: 3, maxEditLength: MOST_EDITS });
  const whole = (sign: string, text: string): string[] =>
    text === ''
      ? []
      : text
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => sign + line);
  const lines = patch?.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines: body }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...body.filter((line) => !line.startsWith('\\')),
  ]);
  return (lines ?? [...whole('-', old), ...whole('+', current)]).map((line) => line.replace(/\r$/, ''));
}
