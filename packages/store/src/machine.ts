import type { Environment } from '@mcpctl/core';

/** Where and as whom a command runs. */
export interface Machine {
  readonly cwd: string;
  readonly home: string;
  readonly env: Environment;
  readonly platform: NodeJS.Platform;
  /** Where the organization's policy lies. No environment variable moves it. */
  readonly managedFolder: string;
}

export function managedFolderOn(platform: NodeJS.Platform): string {
  if (platform === 'darwin') return '/Library/Application Support/ClaudeCode';
  return platform === 'win32' ? String.raw`C:\Program Files\ClaudeCode` : '/etc/claude-code';
}
