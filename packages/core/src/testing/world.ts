import { posix } from 'node:path';
import type { JsonObject } from '../json.ts';
import type { ConfigFile, FileKind, Snapshot } from '../snapshot/snapshot.ts';

/** A file's value, or `'broken'` for one that does not parse. */
type Content = JsonObject | 'broken';

export interface World {
  servers?: JsonObject;
  agentServers?: JsonObject;
  /** The version of each file that git tracks, by its absolute path. */
  tracked?: Record<string, string>;
  trusted?: boolean;
  /** This project's record in `.claude.json`. */
  record?: JsonObject;
  userServers?: JsonObject;
  user?: Content;
  project?: Content;
  local?: Content;
  flag?: Content;
  managed?: Content;
  pins?: Content;
  env?: Record<string, string>;
  localSettingsAreOwn?: boolean;
}

export function file(kind: FileKind, path: string, content?: Content): ConfigFile {
  if (content !== 'broken') return { kind, path, exists: content !== undefined, value: content ?? {} };
  return { kind, path, exists: true, value: {}, problem: { kind: 'syntax', cause: 'is not valid JSON' } };
}

export function snapshotOf(world: World): Snapshot {
  const record = { hasTrustDialogAccepted: world.trusted ?? true, ...world.record };
  return {
    platform: 'linux',
    env: world.env ?? {},
    folders: {
      cwd: '/app',
      home: '/home',
      config: '/home/.claude',
      helper: '/home',
      project: '/app',
      local: '/app',
      covering: ['/app'],
    },
    sources: ['user', 'project', 'local'],
    state: file('state', 'state', { mcpServers: world.userServers ?? {}, projects: { '/app': record } }),
    settings: {
      user: file('user-settings', 'user', world.user),
      project: file('project-settings', 'project', world.project),
      local: file('project-settings', 'local', world.local),
      flag: world.flag && file('argument', 'flag', world.flag),
      managed: [file('managed', 'managed', world.managed)],
    },
    mcpFiles: [file('mcp', 'mcp', { mcpServers: world.servers ?? { a: { command: 'a' } } })],
    managedMcp: file('managed', 'managed-mcp'),
    pins: file('pins', 'pins', world.pins),
    plugins: [],
    agentServers: Object.entries(world.agentServers ?? {}).map(([name, raw]) => ({
      name,
      raw,
      source: 'agent.md',
      file: file('agent', 'agent.md', {}),
      path: ['mcpServers', name],
    })),
    brokenSources: [],
    outerSettings: [],
    filesAt: (paths) =>
      new Map(
        paths.map((path) => [
          path,
          world.tracked?.[path]
            ? [{ path: posix.relative('/app', path), isWay: false, version: world.tracked[path] }]
            : [],
        ]),
      ),
    localSettingsAreOwn: world.localSettingsAreOwn ?? false,
  };
}
