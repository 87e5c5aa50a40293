import { join } from 'node:path';
import type { Environment } from '@mcpctl/core';

/** The full path of a program that comes with Windows, which would look for a bare name in the working folder first. */
export function windowsProgram(name: string, env: Environment): string {
  return join(env.SystemRoot ?? env.SYSTEMROOT ?? 'C:\\Windows', 'System32', name);
}
