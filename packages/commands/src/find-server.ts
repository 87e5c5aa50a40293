import { UserError, type Decision, type Server } from '@mcpctl/core';
import { blockedByPolicy } from '#obstacles';
import { unknownServer } from './unknown-server.ts';
import { location } from './wording/places.ts';

/** A server that `list --all` shows. The error says why there is none. */
export function findServer(decision: Decision, name: string): Server {
  const server = decision.servers.find((each) => each.name === name);
  if (!server) throw absence(decision, name, decision.servers);
  return server;
}

/** The servers that need approval. A name may stand for several, as each agent file has names of its own. */
export function findRepositoryServers(decision: Decision, names: readonly string[]): Server[] {
  const wanted = new Set(names);
  const servers = decision.repositoryServers.filter(({ name }) => wanted.has(name));
  const found = new Set(servers.map(({ name }) => name));
  const missing = names.find((name) => !found.has(name));
  if (missing === undefined) return servers;
  const other = decision.servers.find(({ name }) => name === missing);
  if (!other) throw absence(decision, missing, decision.repositoryServers);
  throw new UserError(
    `"${missing}" is a ${other.scope} server, and only those that a repository brings are approved or rejected.`,
    ['`mcpctl disable` switches off a server of any scope.'],
  );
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
