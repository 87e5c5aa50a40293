import { arch, platform, versions } from 'node:process';
import { errorMessage, isUserError, maskMessage, isString } from '@mcpctl/core';
import manifest from '../../../../package.json' with { type: 'json' };
import { styled, type Line } from './output.ts';

/** What is said when a command has thrown. A message may quote anything that the user typed, so all of it is masked. */
export function failureLines(error: unknown): Line[] {
  const details = isUserError(error) ? error.details : bugReport(error);
  return [
    [styled('red', 'error:'), ` ${maskMessage(errorMessage(error))}`],
    ...details.map((line) => `  ${maskMessage(line)}`),
  ];
}

function bugReport(error: unknown): string[] {
  const runtime = versions.bun ? `Bun ${versions.bun}` : `Node ${versions.node}`;
  const stack: unknown = Reflect.get(Object(error), 'stack');
  return [
    'This is a bug in mcpctl. Please report it, with these lines:',
    `mcpctl ${manifest.version}, ${runtime}, ${platform} ${arch}`,
    ...(isString(stack) ? maskMessage(stack).split('\n') : []),
  ];
}
