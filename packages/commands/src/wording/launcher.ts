import { dirname } from 'node:path';
import { shellWord } from '@mcpctl/core';
import type { Host } from '../context.ts';

/** The settings of other programs that point them at the launcher. We edit none of them. */
export function launcherSettings(launcher: string, host: Host): string[] {
  const path = JSON.stringify(launcher);
  const settings = {
    "your shell's profile": pathLine(dirname(launcher), host),
    'VS Code': `"claudeCode.claudeProcessWrapper": ${path}`,
    JetBrains: `Settings > Tools > Claude Code > Claude command: ${launcher}`,
    'the Agent SDK': `pathToClaudeCodeExecutable: ${path}`,
  };
  return Object.entries(settings).map(([where, setting]) => `  ${`In ${where}:`.padEnd(25)} ${setting}`);
}

export function pathLine(folder: string, { env, platform }: Host): string {
  if (platform === 'win32') return `$env:Path = '${folder.replaceAll("'", "''")};' + $env:Path`;
  return env.SHELL?.endsWith('fish')
    ? `fish_add_path --move ${shellWord(folder)}`
    : `export PATH=${shellWord(folder)}:"$PATH"`;
}
