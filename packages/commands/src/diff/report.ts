// The changes in words. Whoever wrote the pull request chose the names and values, so they must stay text.
import { escapeInvisible, type RepositoryChange } from '@mcpctl/core';
import { styled, type Line } from '../terminal/output.ts';
import { changeTexts, styledChange } from '../wording/entries.ts';
import { count } from '../wording/phrases.ts';
import type { Changes } from '../wording/pins.ts';

/** Also what `--json` prints. */
export interface ShownChange extends Changes, Pick<RepositoryChange, 'kind' | 'change'> {
  readonly name: string;
  /** Within the checkout, with forward slashes. */
  readonly file: string;
  readonly line: number | null;
}

const VERBS = { added: 'Added', removed: 'Removed', changed: 'Changed', unreadable: 'Unreadable' } as const;

export function terminalLines(changes: readonly ShownChange[], revision: string): Line[] {
  const blocks = changes.flatMap((change): Line[] => {
    const { title, name, place } = headingOf(change);
    const body = bodyOf(change).map((text): Line => ['  ', styledChange(text)]);
    return [[styled('bold', `${title} ${name}`), ...(place ? [styled('dim', `  ${place}`)] : [])], ...body, ''];
  });
  return [...blocks, summary(changes, escapeInvisible(revision))];
}

/** Each text of the repository's stands in code, where Markdown makes no link, mention or HTML of it. */
export function markdownLines(changes: readonly ShownChange[], revision: string): string[] {
  const blocks = changes.flatMap((change) => {
    const { title, name, place } = headingOf(change);
    const body = bodyOf(change);
    const fence = backticksAround(body.join('\n'), 3);
    const heading = `### ${title} ${codeSpan(name)}${place ? ` in ${codeSpan(place)}` : ''}`;
    return ['', heading, ...(body.length > 0 ? ['', `${fence}diff`, ...body, fence] : [])];
  });
  return ['## What Claude Code would run', '', summary(changes, codeSpan(escapeInvisible(revision))), ...blocks];
}

function summary({ length }: readonly ShownChange[], revision: string): string {
  return `${length === 0 ? 'No changes' : count(length, 'change')} to what would run since ${revision}.`;
}

function headingOf({ kind, change, name, file, line }: ShownChange): { title: string; name: string; place?: string } {
  const title = `${VERBS[change]} ${kind}`;
  const place = escapeInvisible(line === null ? file : `${file}:${line}`);
  return kind === 'file' ? { title, name: place } : { title, name: escapeInvisible(name), place };
}

function bodyOf(change: ShownChange): string[] {
  return change.fields.length + change.diffs.length > 0 ? changeTexts(change) : [];
}

function codeSpan(text: string): string {
  const ticks = backticksAround(text, 1);
  const padding = /^$|^[` ]|[` ]$/.test(text) ? ' ' : '';
  return ticks + padding + text + padding + ticks;
}

/** More of them than stand together anywhere in the text, which therefore cannot end the code. */
function backticksAround(text: string, fewest: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), fewest));
}
