import { join } from 'node:path';
import { entryLikeNames, settingsFilesOf, type Decision, type Place } from '@mcpctl/core';
import { readFile } from '@mcpctl/store';
import type { Finding } from './finding.ts';

const PROJECT_GUESSES = ['mcp.json', '.claude/.mcp.json', '.claude/mcp.json'];
const USER_GUESSES = ['mcp.json', '.mcp.json', '.claude.json'];

/** Servers in the places where people expect Claude Code to look, and it never does. */
export function misplacedServers({ snapshot }: Decision): Finding[] {
  const { cwd, checkout = cwd, config } = snapshot.folders;
  const guesses = new Set([
    ...[cwd, checkout].flatMap((folder) => PROJECT_GUESSES.map((name) => join(folder, name))),
    ...USER_GUESSES.map((name) => join(config, name)),
  ]);
  for (const { path } of [...snapshot.mcpFiles, snapshot.state]) guesses.delete(path);
  const settings = new Map(settingsFilesOf(snapshot).map((file) => [file.path, file]));
  const places: Place[] = [
    ...[...settings.values()].map((file) => ({ file, path: ['mcpServers'] })),
    ...snapshot.mcpFiles.map((file) => ({ file, path: ['servers'] })),
    ...[...guesses]
      .map((path) => readFile('other', path))
      .flatMap((file) => [['mcpServers'], ['servers'], []].map((path) => ({ file, path }))),
  ];
  return places.flatMap((place): Finding[] => {
    const names = entryLikeNames(place);
    if (names.length === 0) return [];
    return [
      {
        check: 'misplaced-servers',
        severity: 'problem',
        place: place.path.length > 0 ? place : { ...place, path: names.slice(0, 1) },
        message: `Claude Code never reads servers from ${place.path[0] === 'servers' ? 'a "servers" key' : 'here'}: ${names.join(', ')}`,
        remedy: `Move them to "mcpServers" in ${join(checkout, '.mcp.json')}, or add them with \`mcpctl add-json\`.`,
      },
    ];
  });
}
