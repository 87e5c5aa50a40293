// What a reset leaves in force, and how to finish the job.
import {
  approvedOnTrust,
  deciding,
  isApprovedByPin,
  OPTIONAL_SOURCES,
  shellWord,
  type ConfigFile,
  type Decision,
  type Fact,
  type Reset,
  type ResetPlan,
  type Server,
} from '@mcpctl/core';
import { shortNames } from './phrases.ts';
import { location } from './places.ts';

interface Remnant {
  readonly fact: Fact;
  readonly name: string;
  readonly says: (names: string) => string;
}

export function whatRemains(
  decision: Decision,
  { names, scopes = [] }: Reset,
  { held, released }: Pick<ResetPlan, 'held' | 'released'>,
  written: readonly ConfigFile[],
): string[] {
  const isConcerned = ({ name }: Server): boolean => names?.includes(name) ?? true;
  const servers = decision.repositoryServers.filter(isConcerned);
  const named = (selected: readonly Server[], says: (list: string) => string): string[] =>
    selected.length > 0 ? [says(shortNames(selected.map(({ name }) => name)))] : [];
  const changed = servers.filter(({ state }) => state === 'changed');
  const remnants = remnantsOf(servers, decision, isConcerned);
  const { settings } = decision.snapshot;
  return [
    ...scopes.flatMap((scope) =>
      written.some(({ path }) => path === settings[scope].path) ? [`File modified: ${settings[scope].path}`] : [],
    ),
    ...byKey(remnants),
    ...named(
      changed,
      (list) => `Still changed since you approved it, so mcpctl does not start it: ${list}. Run \`mcpctl\` to review.`,
    ),
    ...(held.length > 0
      ? [`Still held, so that plain \`claude\` neither starts it nor asks: ${shortNames(held)}.`]
      : []),
    ...named(
      servers.filter(({ name, state }) => released.includes(name) && state === 'pending'),
      (list) =>
        `No longer held, so \`claude -p\` would start it unasked: ${list}. \`mcpctl guard sync\` holds it again.`,
    ),
    ...named(
      servers.filter((server) => isApprovedByPin(server) && server.state === 'pending'),
      (list) =>
        `Plain \`claude\` never asks about a plugin's or an agent's server, so only the guard stops it: ${list}.`,
    ),
    ...finishingCommand(remnants, decision, names),
  ];
}

function remnantsOf(
  servers: readonly Server[],
  decision: Decision,
  isConcerned: (server: Server) => boolean,
): Remnant[] {
  const awaitsTrust = ({ reason }: Fact): boolean => reason === 'untrusted-folder';
  const from = (
    selected: readonly Server[],
    select: (facts: readonly Fact[]) => Fact[],
    says: Remnant['says'],
  ): Remnant[] =>
    selected.flatMap(({ name, approval }) => select(approval?.facts ?? []).map((fact) => ({ fact, name, says })));
  // A weaker `true` takes over as soon as a stronger one is cleared, so it is named too.
  const approving = (facts: readonly Fact[]): Fact[] =>
    facts.filter(({ claim, outcome }) => claim.startsWith('approves') && outcome !== 'ignored');
  const mayChangeOnTrust = servers.some(({ facts }) => facts.some(awaitsTrust));
  return [
    ...from(
      servers.filter(({ state }) => state === 'ready' || state === 'changed'),
      approving,
      (list) => `still approves ${list}`,
    ),
    ...from(
      servers.filter(({ approval }) => approval?.state === 'rejected'),
      deciding,
      (list) => `still rejects ${list}`,
    ),
    ...from(
      mayChangeOnTrust ? approvedOnTrust(decision).filter(isConcerned) : [],
      (facts) => facts.filter(awaitsTrust),
      (list) => `will approve ${list} once this folder is trusted`,
    ),
  ];
}

/** A line for each key, with all the servers that it bears on. */
function byKey(remnants: readonly Remnant[]): string[] {
  const groups = new Map<string, { says: Remnant['says']; names: string[] }>();
  for (const { fact, name, says } of remnants) {
    const key = `${location(fact)}: ${fact.path.at(-1)}`;
    const group = groups.get(key + says('')) ?? { says: (list) => `${key} ${says(list)}.`, names: [] };
    group.names.push(name);
    groups.set(key + says(''), group);
  }
  return [...groups.values()].map(({ says, names }) => says(shortNames(names)));
}

function finishingCommand(
  remnants: readonly Remnant[],
  { snapshot: { settings } }: Decision,
  names: Reset['names'],
): string[] {
  const scopeOf = ({ fact }: Remnant): string | undefined =>
    OPTIONAL_SOURCES.find((scope) => settings[scope].path === fact.file.path);
  const clearable = remnants.filter(scopeOf);
  if (clearable.length === 0) return [];
  // A blanket approval belongs to no name, so only a reset of all servers clears it.
  const operands = clearable.some(({ fact }) => fact.claim === 'approves-all') ? [] : (names ?? []);
  const flags = ['project', 'user']
    .filter((scope) => clearable.some((each) => scopeOf(each) === scope))
    .flatMap((scope) => ['-s', scope]);
  const words = operands.some((name) => name.startsWith('-')) ? [...flags, '--', ...operands] : [...operands, ...flags];
  const reach = flags.includes('user') ? ' Your user settings apply to all your projects.' : '';
  return [
    `To clear ${clearable.length === 1 ? 'that' : 'those'} too, run \`${['mcpctl', 'reset-project-choices', ...words].map(shellWord).join(' ')}\`.${reach}`,
  ];
}
