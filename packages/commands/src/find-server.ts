import { deciding, UserError, type Decision, type Server } from '@mcpctl/core';
import { unknownServer } from './unknown-server.ts';
import { describeFact } from './wording/facts.ts';
import { location } from './wording/places.ts';

/** A server that `list --all` shows. The error says why there is none. */
export function findServer(decision: Decision, name: string): Server {
  const server = decision.servers.find((each) => each.name === name);
  if (!server) throw absence(decision, name, decision.servers);
  return server;
}

/** Servers from `.mcp.json`, the only ones that need approval. */
export function findProjectServers(decision: Decision, names: readonly string[]): Server[] {
  const byName = new Map(decision.projectServers.map((server) => [server.name, server]));
  return [...new Set(names)].map((name) => {
    const server = byName.get(name);
    if (server) return server;
    const other = decision.servers.find((each) => each.name === name);
    if (!other) throw absence(decision, name, decision.projectServers);
    throw new UserError(
      `"${name}" is a ${other.scope} server, and only servers from .mcp.json are approved or rejected.`,
      ['`mcpctl disable` switches off a server of any scope.'],
    );
  });
}

function absence(decision: Decision, name: string, known: readonly Server[]): UserError {
  const candidate = decision.candidates.findLast((each) => each.name === name);
  if (candidate?.state === 'blocked') return blockedByPolicy(candidate);
  const original = candidate && decision.hiddenBy(candidate);
  if (original) return new UserError(`"${name}" is hidden by "${original.name}", at ${location(original)}.`);
  const invalid = decision.invalid.findLast((each) => each.name === name);
  if (invalid) return new UserError(`"${name}" is skipped, at ${location(invalid)}: ${invalid.problem}.`);
  return unknownServer(
    decision,
    name,
    known.map((each) => each.name),
  );
}

export function blockedByPolicy({ name, facts }: Pick<Server, 'name' | 'facts'>): UserError {
  return new UserError(`"${name}" is blocked by policy.`, deciding(facts).map(describeFact));
}
