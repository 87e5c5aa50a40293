// A gate policy as settings for Claude Code: the blocks, and the hooks that keep watch during the session.
import { dirname, join } from 'node:path';
import { isRepositorySettings, unconfirmed } from '../approval/awaiting.ts';
import type { Decision, Server } from '../decide.ts';
import { arrayAt, objectAt, type JsonObject } from '../json.ts';
import { withFormat1Pins } from '../pins/pin-edits.ts';
import { isTracked } from '../pins/coverage.ts';
import { isFromRepository } from '../servers/scopes.ts';
import { ALLOWED, DENIED, namesIn, REJECTED, strongest } from '../snapshot/settings.ts';
import { blankControls } from '../text/printable.ts';
import { shellWord } from '../text/shell-word.ts';
import type { Blocks, GateOptions } from './policy.ts';

/** For managed settings, where `--strict-mcp-config` cannot be passed. */
export function allowNoServer(reason: string): JsonObject {
  const notice = JSON.stringify({
    systemMessage: blankControls(`mcpctl allows no MCP server in this session: ${reason}.`),
  });
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: `printf %s ${shellWord(notice)}` }] }] };
  return { [ALLOWED]: [], allowManagedMcpServersOnly: true, hooks };
}

/** Joins the blocks and our hooks to some settings. Nothing of theirs is replaced. */
export function withGate(settings: JsonObject, { rejected, denied }: Blocks, hookCommand?: string): JsonObject {
  const ours = { hooks: [{ type: 'command', command: hookCommand }] };
  const hooks = {
    ...objectAt(settings, ['hooks']),
    SessionStart: [...arrayAt(settings, ['hooks', 'SessionStart']), ours],
    // With no matcher it runs for every path that SessionStart asks to watch.
    FileChanged: [...arrayAt(settings, ['hooks', 'FileChanged']), ours],
    PostToolUse: [...arrayAt(settings, ['hooks', 'PostToolUse']), { matcher: 'EnterWorktree', ...ours }],
  };
  return {
    ...settings,
    ...(rejected.length > 0 && { [REJECTED]: [...new Set([...namesIn(settings[REJECTED]), ...rejected])] }),
    ...(denied.length > 0 && { [DENIED]: [...arrayAt(settings, [DENIED]), ...denied] }),
    ...(hookCommand !== undefined && { hooks }),
  };
}

/** A repository must not switch our hooks off. If the user has, that stands. */
export function hookSwitch({ layers, snapshot }: Decision): JsonObject {
  const isOff = (among: typeof layers): boolean => strongest(among, 'disableAllHooks')?.values.disableAllHooks === true;
  const isOffForUser = isOff(layers) && isOff(layers.filter(({ file }) => !isRepositorySettings(file, snapshot)));
  // Also where it is on today, as a pull could switch it off in the same commit that changes a server.
  return isOffForUser ? {} : { disableAllHooks: false };
}

/** The files whose change could make another server start when Claude Code next reloads. */
export function watchedPaths({
  snapshot,
  candidates,
  invalid,
  dormant,
  repositoryServers,
  coverageOf,
}: Decision): string[] {
  const { cwd, checkout = cwd } = snapshot.folders;
  const definitions = [...candidates, ...invalid, ...dormant].filter(isFromRepository);
  const named = repositoryServers.flatMap((server) => coverageOf(server).files.filter(isTracked));
  const claudeFolder = dirname(snapshot.settings.project.path);
  return [
    ...new Set([
      ...[...snapshot.mcpFiles, snapshot.settings.project, ...definitions.map(({ file }) => file)].map(
        ({ path }) => path,
      ),
      ...named.map(({ path }) => join(checkout, path)),
      ...['agents', 'skills'].map((name) => join(claudeFolder, name)),
    ]),
  ];
}

/** The servers that the gate lets start on the user's own word alone. It pins them, so that a change will be noticed. */
export function pinnedByGate(
  decision: Decision,
  { isReviewed }: GateOptions = {},
): { first: Server[]; again: Server[] } {
  const first = [...unconfirmed(decision)].flatMap(([server, approver]) =>
    !server.approval?.isPinned && (approver === 'user-for-all' || (approver === 'user-by-name' && !isReviewed))
      ? [server]
      : [],
  );
  return { first, again: withFormat1Pins(decision).filter(({ approval }) => approval?.isConfirmed) };
}
