import { join } from 'node:path';
import { entryLikeNames, type Decision } from '@mcpctl/core';
import { unreadLists } from '../unread-servers.ts';
import type { Finding } from './finding.ts';

export function misplacedServers({ snapshot }: Decision): Finding[] {
  const { cwd, checkout = cwd } = snapshot.folders;
  return unreadLists(snapshot).flatMap((place): Finding[] => {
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
