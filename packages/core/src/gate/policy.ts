// The one policy behind `run`, the launcher, the policy helper and `guard sync`: what Claude Code must not start here.
import { looseName } from '../approval/approval.ts';
import { unconfirmed } from '../approval/awaiting.ts';
import { decideAsClaudeCode } from '../approval/claude-view.ts';
import type { Decision, Server } from '../decide.ts';
import type { JsonObject } from '../json.ts';
import { targetRule } from '../policy/rules.ts';
import { urlMatcher } from '../policy/url-pattern.ts';
import type { Definition } from '../servers/definitions.ts';
import { targetOf } from '../servers/entry.ts';
import { isApprovedByPin, isFromRepository, SCOPES } from '../servers/scopes.ts';
import { expandEntry } from '../servers/variables.ts';
import type { ConfigFile } from '../snapshot/snapshot.ts';

export interface Blocks {
  /** For `disabledMcpjsonServers`, which leaves the user's own server of the same name alone. */
  readonly rejected: readonly string[];
  /** For `deniedMcpServers`, where a rejection has no effect or would reach an approved server. */
  readonly denied: readonly JsonObject[];
}

export interface GatePolicy extends Blocks {
  /** The names that are blocked and that the user has not turned down, to tell them of. */
  readonly waiting: readonly string[];
  /** Files in which Claude Code may find servers that we cannot. With any, no list is enough. */
  readonly opaque: readonly ConfigFile[];
}

export interface GateOptions {
  /** The user has just been shown the servers that are approved by name with no pin, and has put them off. */
  readonly isReviewed?: boolean;
  /** Whether a definition that may not start needs a block of ours. Default: each does. */
  readonly needsBlock?: (definition: Definition) => boolean;
}

/**
 * Claude Code may find an entry valid that we do not, or the reverse, and then uses another definition of the name. So
 * every definition that is not approved as it stands is blocked, even one that is invalid, hidden or switched off.
 */
export function gatePolicy(decision: Decision, { isReviewed, needsBlock = () => true }: GateOptions = {}): GatePolicy {
  const { candidates, invalid, dormant } = decision;
  const brought = candidates.filter(isFromRepository);
  const approvers = unconfirmed(decision, brought);
  const mayStart = (server: Server): boolean => {
    const approver = approvers.get(server);
    const isPutOff = isReviewed && approver === 'user-by-name' && !server.approval?.isPinned;
    return server.approval?.state === 'approved' && approver !== 'repository' && !isPutOff && !isDenied(server);
  };
  const allowed = new Set(brought.filter(mayStart));
  // One that a nearer file shadows would not start anyway, so a block need not spare it.
  const nearest = new Set(decision.repositoryServers);
  const inUse = [...allowed].filter((server) => nearest.has(server));
  const startable = [...inUse, ...candidates.filter((server) => !isFromRepository(server))];
  const startableNames = new Set(startable.map(({ name }) => name));
  const allowedByKeys = inUse.filter((server) => !isApprovedByPin(server));
  const allowedLoosely = new Set(allowedByKeys.map(({ name }) => looseName(name)));
  const allowedExactly = new Set(allowedByKeys.map(({ name }) => name));

  const [rejected, waiting, denied] = [new Set<string>(), new Set<string>(), new Map<string, JsonObject>()];
  const ruleFor = targetRules(startable, decision);
  const block = (definition: Definition): 'target' | 'name' => {
    const { name } = definition;
    const canReject = !isApprovedByPin(definition);
    const sparesOthers = canReject && !allowedLoosely.has(looseName(name));
    const byTarget = !sparesOthers && startableNames.has(name) ? ruleFor(definition) : undefined;
    if (sparesOthers || (canReject && !byTarget && allowedExactly.has(name))) rejected.add(name);
    else denied.set(JSON.stringify(byTarget ?? name), byTarget ?? { serverName: name });
    return byTarget ? 'target' : 'name';
  };
  for (const server of brought.filter((each) => !allowed.has(each) && needsBlock(each))) {
    const isAnswered = server.state === 'rejected' || server.state === 'blocked';
    if ((block(server) === 'name' || nearest.has(server)) && !isAnswered) waiting.add(server.name);
  }
  for (const definition of [...invalid.filter(isFromRepository), ...dormant].filter(needsBlock)) {
    if (block(definition) === 'name' && allowedExactly.has(definition.name)) waiting.add(definition.name);
  }
  return {
    rejected: [...rejected],
    denied: [...denied.values()],
    waiting: [...waiting],
    opaque: opaqueFiles(decision),
  };
}

/** Safe mode comes from our own environment, which the next Claude Code need not share. */
export function isDenied({ state, facts }: Server): boolean {
  return state === 'blocked' && facts[0]?.claim !== 'safe-mode';
}

/** For `claude mcp …`, which starts no pending server and no agent's, and should go on showing them as they are. */
export function listingPolicy(decision: Decision): GatePolicy {
  const pendingIn = ({ repositoryServers }: Decision): Server[] =>
    repositoryServers.filter((server) => server.state === 'pending' && !isApprovedByPin(server));
  const forClaude = new Set(pendingIn(decideAsClaudeCode(decision.snapshot, 'lifted')).map(({ name }) => name));
  const pending = new Set(pendingIn(decision).flatMap(({ name }) => (forClaude.has(name) ? [name] : [])));
  const needsBlock = (each: Definition): boolean =>
    SCOPES[each.scope].listed !== 'never' && (isApprovedByPin(each) || !pending.has(each.name));
  return { ...gatePolicy(decision, { needsBlock }), waiting: [] };
}

/** Blocks whatever any of the policies does. */
export function joinPolicies(policies: readonly GatePolicy[]): GatePolicy {
  const union = <Item>(select: (policy: GatePolicy) => readonly Item[], identity: (item: Item) => string): Item[] => [
    ...new Map(policies.flatMap(select).map((item) => [identity(item), item])).values(),
  ];
  return {
    rejected: union(({ rejected }) => rejected, String),
    denied: union(({ denied }) => denied, JSON.stringify),
    waiting: union(({ waiting }) => waiting, String),
    opaque: union(
      ({ opaque }) => opaque,
      ({ path }) => path,
    ),
  };
}

/** Gives a rule that matches a definition by what it runs, if one does so surely and spares every startable server. */
function targetRules(
  startable: readonly Server[],
  { env }: Decision,
): (definition: Definition) => JsonObject | undefined {
  let entries: Server['entry'][] | undefined;
  let targets: Set<string> | undefined;
  return ({ entry, plugin }) => {
    entries ??= startable.map((server) => expandEntry(server.entry, env));
    targets ??= new Set(entries.map(targetOf));
    // Claude Code may expand a variable otherwise in the rule than in the entry.
    if (!entry || plugin || targetOf(entry).includes('$') || targets.has(targetOf(entry))) return undefined;
    if (entry.type === 'stdio') return targetRule(entry);
    if (!/^(?:http|ws)s?:\/\/[\w.-]+(?::\d+)?(?:\/[\w./-]*)?$/.test(entry.url)) return undefined;
    const matching = urlMatcher([[entry.url, true]], 'deny');
    const sparesAll = entries.every((other) => other.type === 'stdio' || matching(other.url).length === 0);
    return sparesAll && matching(entry.url).length > 0 ? targetRule(entry) : undefined;
  };
}

/** Claude Code skips broken JSON and an oversized `.mcp.json` as we do, but may read what we refuse for other reasons. */
function opaqueFiles({ snapshot, lockdown }: Decision): ConfigFile[] {
  const { mcpFiles, settings, brokenSources } = snapshot;
  if (lockdown?.kind === 'enterprise') return [];
  return [...mcpFiles, settings.project, settings.nearLocal, settings.local, ...brokenSources].filter(
    (file): file is ConfigFile => {
      const cause = file?.problem?.kind;
      if (cause === 'too-large') return file?.kind !== 'mcp';
      return (
        cause === 'encoding' ||
        cause === 'too-deep' ||
        cause === 'not-followed' ||
        (cause !== undefined && file?.kind === 'agent')
      );
    },
  );
}
