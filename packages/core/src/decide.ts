// The one place where a server gets its state. Every command shows this result.
import { approvalJudge, type Approval, type ApprovalJudge } from './approval/approval.ts';
import { decided, overruled, type Fact } from './approval/fact.ts';
import { isTrustedHere } from './approval/trust.ts';
import { arrayAt } from './json.ts';
import { coverageJudge, type CoverageOf } from './pins/coverage.ts';
import type { Pinning } from './pins/pins.ts';
import { definitionsOf, type Definition, type InvalidDefinition, type ValidDefinition } from './servers/definitions.ts';
import { isSwitchedOn } from './servers/environment.ts';
import { precedenceOf, type Precedence } from './servers/precedence.ts';
import { isApprovedByPin, isFromRepository, SCOPES } from './servers/scopes.ts';
import { conditionsOf, type Conditions } from './snapshot/conditions.ts';
import { projectPath } from './snapshot/project-key.ts';
import type { Place, Snapshot } from './snapshot/snapshot.ts';

/** Only a server that is `ready` may be started or contacted. */
export type ServerState = 'blocked' | 'rejected' | 'pending' | 'changed' | 'disabled' | 'untrusted' | 'ready';

export type Server = ValidDefinition & {
  readonly state: ServerState;
  readonly facts: readonly Fact[];
  /** For a server that a repository brings: what the three keys and the pins say, whatever else applies. */
  readonly approval?: Approval;
};

export interface Decision
  extends Conditions, Pinning, Precedence<Server>, Pick<ApprovalJudge, 'blanket' | 'unreadable'> {
  /** Every valid definition, weakest first. */
  readonly candidates: readonly Server[];
  readonly invalid: readonly InvalidDefinition[];
  /** The servers of a repository's plugins that are off. */
  readonly dormant: readonly Definition[];
}

const SAFE_MODE = 'CLAUDE_CODE_SAFE_MODE';
const UNASKED: Approval = { state: 'approved', facts: [], isPinned: false };

export function switchPlace(snapshot: Snapshot): Place {
  return { file: snapshot.state, path: projectPath(snapshot, 'disabledMcpServers') };
}

interface DecideOptions {
  /** Claude Code's own judgement differs in that it asks about no server that the three keys do not reach. */
  readonly judgedBy?: 'mcpctl' | 'claude-code';
  /** That of an earlier decision, if only answers, trust and pins have changed since. It is slow to work out. */
  readonly coverageOf?: CoverageOf;
}

export function decide(snapshot: Snapshot, { judgedBy, ...earlier }: DecideOptions = {}): Decision {
  const conditions = conditionsOf(snapshot);
  const { layers, trust, env, lockdown, blockedBy } = conditions;
  const { active, dormant } = definitionsOf(snapshot, layers);
  const valid = active.filter((each): each is ValidDefinition => each.entry !== undefined);
  const coverageOf = earlier.coverageOf ?? coverageJudge(valid.filter(isFromRepository), conditions);
  const { approvalOf, blanket, unreadable } = approvalJudge(conditions, { snapshot, coverageOf });
  const switches = switchPlace(snapshot);
  const disabled = new Set(arrayAt(switches.file.value, switches.path));
  const safeMode = isSwitchedOn(env[SAFE_MODE]) ? [decided('safe-mode', variablePlace(SAFE_MODE))] : [];

  const lockedOutBy = ({ scope }: Definition): Fact[] =>
    lockdown && !SCOPES[scope].survives?.includes(lockdown.kind) ? [lockdown.fact] : [];
  const waitsForTrust = ({ scope, entry }: ValidDefinition): boolean => {
    if (isTrustedHere(conditions)) return false;
    const waiting = SCOPES[scope].waitsForTrust;
    return waiting === 'all' || (waiting === 'commands' && entry.type === 'stdio' && !trust.covered);
  };
  const judge = (definition: ValidDefinition): Server => {
    const { name, scope, entry } = definition;
    const isUnasked = judgedBy === 'claude-code' && isApprovedByPin(definition);
    const approval = isUnasked ? UNASKED : isFromRepository(definition) ? approvalOf(definition) : undefined;
    const facts = approval?.facts ?? [];
    const switchedOff = disabled.has(name) ? [decided('disables', switches)] : [];
    const blocks = [...lockedOutBy(definition), ...blockedBy(name, scope, entry), ...safeMode];
    // Such a server is rejected by a deny rule, as nothing else stops it.
    const isRejectedByRule = approval?.state === 'rejected' && isApprovedByPin(definition);
    if (blocks.length > 0 && !isRejectedByRule) {
      return withState(definition, approval, 'blocked', blocks, [...facts, ...switchedOff]);
    }
    if (approval && approval.state !== 'approved') {
      return withState(definition, approval, approval.state, facts, switchedOff);
    }
    if (switchedOff.length > 0) return withState(definition, approval, 'disabled', switchedOff, facts);
    return withState(definition, approval, waitsForTrust(definition) ? 'untrusted' : 'ready', facts, []);
  };

  const candidates = valid.map(judge);
  const isPresent = (definition: Definition): boolean => lockedOutBy(definition).length === 0;
  return {
    ...conditions,
    ...precedenceOf(candidates.filter(isPresent), env),
    coverageOf,
    blanket,
    unreadable,
    candidates,
    invalid: active.filter((each): each is InvalidDefinition => each.problem !== undefined && isPresent(each)),
    dormant,
  };
}

/** Whether `claude mcp list` would show a server of this scope here. */
export function isListed({ scope }: Server, conditions: Conditions): boolean {
  const { listed } = SCOPES[scope];
  return listed === 'always' || (listed === 'once-trusted' && isTrustedHere(conditions));
}

function variablePlace(name: string): Place {
  return { file: { kind: 'argument', path: `$${name}`, exists: true, value: {} }, path: [] };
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
  const { name, scope, source, file, path, line, raw, entry, plugin } = definition;
  return { name, scope, source, file, path, line, raw, entry, plugin, approval, state, facts };
}
