import fs from 'node:fs';
import { join } from 'node:path';
import type { Sandbox } from './sandbox.ts';

export const MCP = 'project/.mcp.json';
export const LOCAL = 'project/.claude/settings.local.json';
export const STATE = 'home/.claude.json';
export const PINS = 'home/.claude/mcpctl/pins.json';

export function mcpServers(...names: string[]) {
  return { mcpServers: Object.fromEntries(names.map((name) => [name, { command: name }])) };
}

/** Every entry under the home and project folders, with the text of each regular file. */
export function contents(sandbox: Sandbox): Record<string, string | null> {
  const under = (folder: string): [string, string | null][] =>
    fs.readdirSync(sandbox.path(folder), { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      return [[path, entry.isFile() ? sandbox.read(path) : null], ...(entry.isDirectory() ? under(path) : [])];
    });
  return Object.fromEntries([...under('home'), ...under('project')]);
}
