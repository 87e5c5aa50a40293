// The one place where a server gets its state. Every command shows this result.
import { approvalJudge, type Approval, type ApprovalJudge } from './approval/approval.ts';
import { conditionsOf, type Conditions } from './snapshot/conditions.ts';
import { definitionsOf, type Definition } from './servers/definitions.ts';
import { targetOf, type Entry } from './servers/entry.ts';
import { decided, overruled, type Fact } from './approval/fact.ts';
import { arrayAt } from './json.ts';
import type { Environment } from './connection/launch-types.ts';
import { projectPath } from './snapshot/project-key.ts';
import type { Place, Snapshot } from './snapshot/snapshot.ts';
import { expandEntry } from './servers/variables.ts';

/** Only a server that is `ready` may be started or contacted. */
export type ServerState = 'blocked' | 'rejected' | 'pending' | 'changed' | 'disabled' | 'untrusted' | 'ready';

export type ValidDefinition = Definition & { readonly entry: Entry };
export type InvalidDefinition = Definition & { readonly problem: string };

export type Server = ValidDefinition & {
  readonly state: ServerState;
  readonly facts: readonly Fact[];
  /** For the project scope: what the three keys and the pins say, whatever else applies. */
  readonly approval?: Approval;
};

export interface Decision extends Conditions, Pick<ApprovalJudge, 'blanket' | 'unreadable'> {
  /** The winner for each name, in the order of `list`, without those that policy blocks. */
  readonly servers: readonly Server[];
  /** The nearest project definition of each name, even where another scope hides it. None under lockdown. */
  readonly projectServers: readonly Server[];
  /** Every valid definition, weakest first. */
  readonly candidates: readonly Server[];
  readonly invalid: readonly InvalidDefinition[];
  /** The server that takes the place of a candidate, if one does. */
  hiddenBy(candidate: Server): Server | undefined;
}

export function switchPlace(snapshot: Snapshot): Place {
  return { file: snapshot.state, path: projectPath(snapshot, 'disabledMcpServers') };
}

export function decide(snapshot: Snapshot): Decision {
  const conditions = conditionsOf(snapshot);
  const { layers, trust, env, lockdown, blockedBy } = conditions;
  const { approvalOf, blanket, unreadable } = approvalJudge(snapshot, layers, trust);
  const switches = switchPlace(snapshot);
  const disabled = new Set(arrayAt(switches.file.value, switches.path));
  const mayRunOwnCommands = trust.covered || snapshot.folders.cwd === snapshot.folders.home;

  const lockedOutBy = ({ scope }: Definition): Fact[] => {
    const isSpared =
      scope === 'provided' || scope === 'enterprise' || (scope === 'plugin' && lockdown?.kind === 'plugin-only');
    return lockdown && !isSpared ? [lockdown.fact] : [];
  };
  const judge = (definition: ValidDefinition): Server => {
    const { name, scope, entry, raw } = definition;
    const approval = scope === 'project' ? approvalOf(name, raw) : undefined;
    const facts = approval?.facts ?? [];
    const switchedOff = disabled.has(name) ? [decided('disables', switches)] : [];
    const blocks = [...lockedOutBy(definition), ...blockedBy(name, scope, entry)];
    if (blocks.length > 0) return withState(definition, approval, 'blocked', blocks, [...facts, ...switchedOff]);
    if (approval && approval.state !== 'approved') {
      return withState(definition, approval, approval.state, facts, switchedOff);
    }
    if (switchedOff.length > 0) return withState(definition, approval, 'disabled', switchedOff, facts);
    const needsTrust = entry.type === 'stdio' && scope !== 'project' && scope !== 'local';
    return withState(definition, approval, needsTrust && !mayRunOwnCommands ? 'untrusted' : 'ready', facts, []);
  };

  const definitions = definitionsOf(snapshot, layers);
  const candidates = definitions.filter((each): each is ValidDefinition => each.entry !== undefined).map(judge);
  const present = candidates.filter((server) => lockedOutBy(server).length === 0);
  const projectServers = Object.values(tableOf(present.filter(({ scope }) => scope === 'project')));
  const winners = winnersOf(present, projectServers);
  const duplicates = pluginDuplicates(Object.values(winners), env);
  return {
    ...conditions,
    blanket,
    unreadable,
    servers: Object.values(winners).filter((server) => server.state !== 'blocked' && !duplicates.has(server)),
    projectServers,
    candidates,
    invalid: definitions.filter(
      (each): each is InvalidDefinition => each.problem !== undefined && lockedOutBy(each).length === 0,
    ),
    hiddenBy: (candidate) =>
      winners[candidate.name] === candidate ? duplicates.get(candidate) : winners[candidate.name],
  };
}

function withState(
  definition: ValidDefinition,
  approval: Approval | undefined,
  state: ServerState,
  winners: readonly Fact[],
  losers: readonly Fact[],
): Server {
  const facts = losers.length > 0 ? [...winners, ...overruled(losers, 'other-rule')] : winners;
  // Field by field, because a spread takes a third of the time of a large `list`.
  const { name, scope, file, path, raw, entry, plugin } = definition;
  return { name, scope, file, path, raw, entry, plugin, approval, state, facts };
}

/** An object and not a Map, for Claude Code's order: a later definition keeps the first one's place, integers lead. */
function tableOf(servers: readonly Server[]): Record<string, Server> {
  const table = Object.create(null) as Record<string, Server>;
  for (const server of servers) table[server.name] = server;
  return table;
}

function winnersOf(present: readonly Server[], projectServers: readonly Server[]): Record<string, Server> {
  const inScopes = (...scopes: Server['scope'][]): Server[] => present.filter(({ scope }) => scopes.includes(scope));
  const takenElsewhere = new Set(present.filter(({ scope }) => scope !== 'project').map(({ name }) => name));
  const plugins = Object.values(tableOf(inScopes('plugin')));
  return tableOf([
    ...plugins.filter(({ state }) => state !== 'disabled'),
    ...plugins.filter(({ state }) => state === 'disabled'),
    ...inScopes('user'),
    ...projectServers.filter(({ name, approval }) => approval?.state === 'approved' || !takenElsewhere.has(name)),
    ...inScopes('local', 'provided', 'enterprise'),
  ]);
}

/** A plugin's server gives way to a configured one, or an earlier plugin's, that would run the same thing. */
function pluginDuplicates(winners: readonly Server[], env: Environment): Map<Server, Server> {
  const duplicates = new Map<Server, Server>();
  if (!winners.some(({ scope }) => scope === 'plugin')) return duplicates;
  const active = winners.filter(({ state }) => state === 'ready' || state === 'untrusted');
  const target = ({ entry }: Server): string => targetOf(expandEntry(entry, env));
  const byTarget = new Map(active.filter(({ scope }) => scope !== 'plugin').map((server) => [target(server), server]));
  for (const server of active.filter(({ scope }) => scope === 'plugin')) {
    const original = byTarget.get(target(server));
    if (original) duplicates.set(server, original);
    else byTarget.set(target(server), server);
  }
  return duplicates;
}
