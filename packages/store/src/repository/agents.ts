// The servers in the front matter of `.claude/agents/**/*.md`.
import { join } from 'node:path';
import type { AgentServer, Folders } from '@mcpctl/core';
import { isWithin } from '../files/paths.ts';
import { holdsConfigFolder } from '../snapshot/folders.ts';
import { MOST_ENTRIES, type Bounds } from './bounds.ts';
import { serversInFrontMatter } from './front-matter.ts';

export function readAgentServers(bounds: Bounds, folders: Folders): AgentServer[] {
  return agentFolders(bounds, folders).flatMap((folder) => {
    const within = bounds.including(folder);
    return agentFiles(join(folder, '.claude', 'agents'), within).flatMap((path): AgentServer[] => {
      const text = bounds.tree.readText('agent', path) ?? '';
      const { servers = [], problem } = typeof text === 'string' ? serversInFrontMatter(text) : { problem: text };
      const file = { kind: 'agent', path, exists: true, value: {}, problem } as const;
      if (problem) bounds.broken.push(file);
      return servers.map((server) => ({
        ...server,
        file,
        path: ['mcpServers', server.name],
        source: bounds.sourceOf(path),
      }));
    });
  });
}

/** From the working folder up to the checkout. A worktree that has no agents of its own uses the main checkout's. */
function agentFolders({ tree }: Bounds, { covering, checkout, project, home, config }: Folders): string[] {
  const borrows = checkout !== undefined && checkout !== project && !tree.resolve(join(checkout, '.claude', 'agents'));
  const isUsers = (folder: string): boolean => isWithin(folder, home) || holdsConfigFolder(folder, config);
  return [...covering, ...(borrows ? [project] : [])].filter(
    (folder) => tree.resolve(join(folder, '.claude', 'agents')) && !isUsers(folder),
  );
}

function agentFiles(top: string, bounds: Bounds): string[] {
  const { tree } = bounds;
  const files: string[] = [];
  const seen = new Set<string>();
  const waiting = [top];
  let entries = 0;
  for (const folder of waiting) {
    const real = bounds.enter('agent', folder);
    if (real === undefined || seen.has(real)) continue;
    seen.add(real);
    for (const [name, kind] of tree.entriesIn(real)) {
      if (++entries > MOST_ENTRIES) {
        bounds.giveUp('agent', top, `holds more than the limit of ${MOST_ENTRIES} files`);
        return files;
      }
      const path = join(folder, name);
      const target = kind === 'link' ? tree.kindOf(tree.resolve(path) ?? '') : kind;
      if (target === 'folder' || target === 'repository') waiting.push(path);
      else if (name.endsWith('.md') && (kind === 'file' || bounds.enter('agent', path))) files.push(path);
    }
  }
  return files;
}
