import type { ConfigFile } from '@mcpctl/core';
import { styled, type Line } from '../output.ts';

export interface Writes {
  readonly written: readonly ConfigFile[];
  /** The git excludes file, if `settings.local.json` was added to it. */
  readonly excludesFile?: string;
}

export function whereSaved({ written, excludesFile }: Writes): Line[] {
  const texts = [
    ...written.map(({ kind, path }) => `${kind === 'pins' ? 'Pins updated' : 'File modified'}: ${path}`),
    ...(excludesFile === undefined ? [] : [`settings.local.json is now ignored by git, through ${excludesFile}`]),
  ];
  return (texts.length > 0 ? texts : ['Nothing had to change.']).map((text) => [styled('dim', text)]);
}
