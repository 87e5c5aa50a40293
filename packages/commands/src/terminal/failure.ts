import { errorMessage, isUserError } from '@mcpctl/core';
import { styled, type Line } from './output.ts';

/** What is said when a command has thrown. */
export function failureLines(error: unknown): Line[] {
  const details = isUserError(error) ? error.details : ['This is a bug in mcpctl. Please report it.'];
  return [[styled('red', 'error:'), ` ${errorMessage(error)}`], ...details.map((line) => `  ${line}`)];
}
