// Which definition wins a name, and in what order the winners are listed.
import type { Environment } from '../connection/launch-types.ts';
import type { ValidDefinition } from './definitions.ts';
import { targetOf } from './entry.ts';
import { isFromRepository, SCOPES } from './scopes.ts';
import { expandEntry } from './variables.ts';

type Judged = ValidDefinition & { readonly state: string; readonly approval?: { readonly state: string } };

export interface Precedence<Server> {
  /** The winner of each name, in the order of `list`, then agents' servers. None that policy blocks. */
  readonly servers: readonly Server[];
  /** The nearest `.mcp.json` definition of each name, even where another scope hides it. None under lockdown. */
  readonly projectServers: readonly Server[];
  /** Those, and all others that the repository brings. */
  readonly repositoryServers: readonly Server[];
  /** The server that takes the place of a candidate, if one does. */
  readonly hiddenBy: (candidate: Server) => Server | undefined;
}

/** `present` are the definitions that no lockdown removes, weakest first. */
export function precedenceOf<Server extends Judged>(present: readonly Server[], env: Environment): Precedence<Server> {
  const competing = present.filter((server) => !standsApart(server));
  const projectServers = Object.values(tableOf(competing.filter(isInMcpJson)));
  const takenElsewhere = new Set(competing.filter((server) => !isFromRepository(server)).map(({ name }) => name));
  // Of what a repository brings, only an approved server from `.mcp.json` takes a name from somebody else's.
  const mayWin = (server: Server): boolean =>
    !isFromRepository(server) ||
    !takenElsewhere.has(server.name) ||
    (isInMcpJson(server) && server.approval?.state === 'approved');
  const plugins = Object.values(tableOf(competing.filter(isPlugin).filter(mayWin)));
  const winners = tableOf([
    ...plugins.filter(({ state }) => state !== 'disabled'),
    ...plugins.filter(({ state }) => state === 'disabled'),
    ...configuredInListOrder(competing, projectServers).filter(mayWin),
  ]);
  const duplicates = pluginDuplicates(Object.values(winners), env);
  return {
    servers: [...Object.values(winners), ...present.filter(standsApart)].filter(
      (server) => server.state !== 'blocked' && !duplicates.has(server),
    ),
    projectServers,
    repositoryServers: [
      ...projectServers,
      ...present.filter((server) => isFromRepository(server) && !isInMcpJson(server)),
    ],
    hiddenBy: (candidate) => {
      if (standsApart(candidate)) return undefined;
      return winners[candidate.name] === candidate ? duplicates.get(candidate) : winners[candidate.name];
    },
  };
}

function isInMcpJson({ file }: Judged): boolean {
  return file.kind === 'mcp';
}

function isPlugin({ scope }: Judged): boolean {
  return SCOPES[scope].isPlugin;
}

function standsApart({ scope }: Judged): boolean {
  return SCOPES[scope].hasOwnNames === true;
}

/** An object and not a Map, for Claude Code's order: a later definition keeps the first one's place, integers lead. */
function tableOf<Server extends Judged>(servers: readonly Server[]): Record<string, Server> {
  const table = Object.create(null) as Record<string, Server>;
  for (const server of servers) table[server.name] = server;
  return table;
}

/** All but the plugins' servers. Those of all `.mcp.json` files stand together, and only the nearest of each name. */
function configuredInListOrder<Server extends Judged>(
  servers: readonly Server[],
  nearest: readonly Server[],
): Server[] {
  const first = servers.find(isInMcpJson);
  return servers.flatMap((server) =>
    server === first ? nearest : isInMcpJson(server) || isPlugin(server) ? [] : [server],
  );
}

/** A plugin's server gives way to a configured one, or an earlier plugin's, that would run the same thing. */
function pluginDuplicates<Server extends Judged>(winners: readonly Server[], env: Environment): Map<Server, Server> {
  const duplicates = new Map<Server, Server>();
  if (!winners.some(isPlugin)) return duplicates;
  const active = winners.filter(({ state }) => state === 'ready' || state === 'untrusted');
  const target = ({ entry }: Server): string => targetOf(expandEntry(entry, env));
  const byTarget = new Map(active.filter((server) => !isPlugin(server)).map((server) => [target(server), server]));
  for (const server of active.filter(isPlugin)) {
    const original = byTarget.get(target(server));
    if (original) duplicates.set(server, original);
    else byTarget.set(target(server), server);
  }
  return duplicates;
}
