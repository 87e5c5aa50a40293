// The servers of many projects, each once.
import type { Decision, Server, ServerState } from '../decide.ts';
import type { Definition, InvalidDefinition } from '../servers/definitions.ts';
import { isFromRepository } from '../servers/scopes.ts';

export interface Sighting {
  readonly server: Server | InvalidDefinition;
  /** Of the folder in which it was seen. */
  readonly decision: Decision;
  /** That folder. Absent for the user's, plugins' and the organization's servers, which belong to no project. */
  readonly project?: string;
  readonly state: ServerState | 'invalid' | 'hidden';
}

/** A server that belongs to no project is shown as it is where it comes nearest to running. */
const NEAREST_FIRST: readonly Sighting['state'][] = ['ready', 'untrusted', 'disabled', 'hidden', 'blocked'];

/** A subfolder or a worktree adds only what differs from the folders of its project that come before it. */
export function sightingsIn(
  decisions: readonly Decision[],
  isWanted: (server: Sighting['server'], decision: Decision) => boolean,
): Sighting[] {
  const sightings = new Map<string, Sighting>();
  for (const decision of decisions) {
    const { cwd, project } = decision.snapshot.folders;
    for (const server of [...decision.candidates, ...decision.invalid]) {
      if (!isWanted(server, decision)) continue;
      const { name, scope, source, file, raw } = server;
      const state = stateOf(server, decision);
      const isOwn = belongsToProject(server);
      const key = JSON.stringify(isOwn ? [name, scope, project, source, raw, state] : [name, scope, file.path]);
      const earlier = sightings.get(key);
      if (earlier && NEAREST_FIRST.indexOf(earlier.state) <= NEAREST_FIRST.indexOf(state)) continue;
      sightings.set(key, { server, decision, project: isOwn ? cwd : undefined, state });
    }
  }
  return [...sightings.values()];
}

function belongsToProject(definition: Definition): boolean {
  return isFromRepository(definition) || definition.path[0] === 'projects';
}

/** A changed server counts even where another hides it, as plain `claude` may start it. */
function stateOf(server: Sighting['server'], decision: Decision): Sighting['state'] {
  if (!server.entry) return 'invalid';
  return server.state !== 'changed' && server.state !== 'blocked' && decision.hiddenBy(server)
    ? 'hidden'
    : server.state;
}
