import { join } from 'node:path';
import { settingsFilesOf, type Place, type Snapshot } from '@mcpctl/core';
import { readFile } from '@mcpctl/store';

const PROJECT_GUESSES = ['mcp.json', '.claude/.mcp.json', '.claude/mcp.json'];
const USER_GUESSES = ['mcp.json', '.mcp.json', '.claude.json'];

/** The places where people expect Claude Code to look for servers, and it never does. */
export function unreadLists(snapshot: Snapshot): Place[] {
  const { cwd, checkout = cwd, config } = snapshot.folders;
  const guesses = new Set([
    ...[cwd, checkout].flatMap((folder) => PROJECT_GUESSES.map((name) => join(folder, name))),
    ...USER_GUESSES.map((name) => join(config, name)),
  ]);
  for (const { path } of [...snapshot.mcpFiles, snapshot.state]) guesses.delete(path);
  const settings = new Map(settingsFilesOf(snapshot).map((file) => [file.path, file]));
  return [
    ...[...settings.values()].map((file) => ({ file, path: ['mcpServers'] })),
    ...snapshot.mcpFiles.map((file) => ({ file, path: ['servers'] })),
    ...[...guesses].flatMap(possibleLists),
  ];
}

/** Where a file in any client's format may keep its servers. */
export function possibleLists(filePath: string): Place[] {
  const file = readFile('other', filePath);
  return [['mcpServers'], ['servers'], []].map((path) => ({ file, path }));
}
