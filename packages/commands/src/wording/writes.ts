import type { ConfigFile } from '@mcpctl/core';
import { styled, type Line } from '../terminal/output.ts';

export interface Writes {
  readonly written: readonly ConfigFile[];
  /** The git excludes file, if `settings.local.json` was added to it. */
  readonly excludesFile?: string;
}

export function whereSaved({ written, excludesFile }: Writes): Line[] {
  const texts = [
    ...written.map(describeWrite),
    ...(excludesFile === undefined ? [] : [`settings.local.json is now ignored by git, through ${excludesFile}`]),
  ];
  return (texts.length > 0 ? texts : ['Nothing had to change.']).map((text) => [styled('dim', text)]);
}

function describeWrite({ kind, path, notStrict }: ConfigFile): string {
  if (kind === 'pins') return `Pins updated: ${path}`;
  return `File modified: ${path}${notStrict?.what === 'comment' ? ' (Claude Code will see this once its comments are gone)' : ''}`;
}
