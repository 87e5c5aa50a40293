import { deciding, UserError, type Fact, type Obstacle } from '@mcpctl/core';
import { describeFact } from './facts.ts';

export function blockedByPolicy({
  name,
  facts,
}: {
  readonly name: string;
  readonly facts: readonly Fact[];
}): UserError {
  return new UserError(`"${name}" is blocked by policy.`, deciding(facts).map(describeFact));
}

export function lockedDown(fact: Fact): UserError {
  return new UserError("Your organization's policy does not let you add MCP servers.", [describeFact(fact)]);
}

/** Why nothing was written. */
export function obstacleError(obstacle: Obstacle): UserError {
  switch (obstacle.kind) {
    case 'blocked':
      return blockedByPolicy(obstacle);
    case 'overruled':
      return cannot(`approve "${obstacle.name}"`, obstacle.facts);
    case 'future-overruled':
      return cannot('approve future servers', obstacle.facts);
    case 'approves-another':
      return new UserError(`That would let other settings approve "${obstacle.name}". Nothing was written.`, [
        ...deciding(obstacle.facts).map(describeFact),
        '`mcpctl doctor` names the key to repair first.',
      ]);
    case 'lifts-lookalike':
      return new UserError(
        `That would also lift the rejection of "${obstacle.name}", whose name Claude Code reads as the same.`,
        deciding(obstacle.facts).map(describeFact),
      );
  }
}

/** Names what must go first. */
function cannot(action: string, facts: readonly Fact[]): UserError {
  const because = (cause: string, details: readonly string[] = []): UserError =>
    new UserError(`Cannot ${action}, because ${cause}. Nothing was written.`, details);
  const holdsDespiteTrust = deciding(facts).some(({ claim }) => claim === 'rejects' || claim === 'unreadable');
  if (!holdsDespiteTrust && facts.some(({ reason }) => reason === 'untrusted-folder')) {
    return because('this folder is not trusted', ['Run `mcpctl trust` first.']);
  }
  const pins = deciding(facts).find(({ file }) => file.kind === 'pins' && file.problem)?.file;
  if (pins) return because(`${pins.path} ${pins.problem?.cause}`);
  const inTheWay = facts.filter(({ outcome, reason }) => outcome === 'decided' || reason === 'mistyped-file');
  return inTheWay.length > 0
    ? because('of other settings', inTheWay.map(describeFact))
    : because('--setting-sources leaves out the settings that would hold the answer');
}
