import {
  maskText,
  unconfirmed,
  UserError,
  type Decision,
  type MoveObstacle,
  type MovePlan,
  type ScopeEffect,
  type Server,
} from '@mcpctl/core';
import { warning, type Line } from '../terminal/output.ts';
import { nextStep, reviewOrApprove } from '../wording/next-step.ts';
import { commandFor, someOf } from '../wording/phrases.ts';
import { location } from '../wording/places.ts';

const MOST_NAMED = 5;

const EFFECTS: Readonly<Record<ScopeEffect, Line>> = {
  'leaves-other-projects': 'Your other projects no longer have it.',
  'leaves-the-team': 'Once you commit .mcp.json, the rest of the team no longer has it.',
  'runs-any-project': warning('its command runs the code of whichever project you are in. Give it an absolute folder.'),
  'files-unwatched': warning(
    "your own servers have no pins, so a change to the repository's files that it names now goes unnoticed.",
  ),
  'helper-folder': warning('its headersHelper now runs in another folder.'),
  'helper-gains-secrets': warning(
    'its headersHelper now also gets the variables with secret names, such as API_TOKEN.',
  ),
  'helper-loses-secrets': warning(
    'its headersHelper no longer gets the variables with secret names, such as API_TOKEN.',
  ),
};

export function cannotMove(name: string, cause: string, details: readonly string[]): UserError {
  return new UserError(`Cannot move "${name}": ${cause}. Nothing was written.`, details);
}

export function moveRefusal(obstacle: MoveObstacle, server: Server, decision: Decision): UserError {
  const { name } = server;
  switch (obstacle.kind) {
    case 'unapproved':
      return cannotMove(name, 'it is not approved as it stands, and would start unasked', [nextStep(server, decision)]);
    case 'approved-by-repository':
      return cannotMove(name, "only the repository's own settings approve it", [reviewOrApprove(name)]);
    case 'secrets':
      return cannotMove(name, `it has a secret in ${obstacle.fields.join(', ')}, and .mcp.json is meant to be shared`, [
        `First refer to a variable in its place, as \${NAME}, at ${location(server)}.`,
      ]);
    case 'relative-paths':
      return cannotMove(
        name,
        `it finds ${someOf(
          obstacle.paths.map((path) => maskText(path)),
          MOST_NAMED,
        )} from the working folder, which is another one in each project`,
        [`First write an absolute path, at ${location(server)}.`],
      );
    case 'uncovers':
      return cannotMove(name, `the server of that name at ${location(obstacle.other)} would start in its place`, [
        `To stop that one, first run \`${commandFor('reject', name)}\`.`,
      ]);
  }
}

export function moveNotes(effects: readonly ScopeEffect[], { moved, after }: MovePlan): Line[] {
  const obstacle = moved && whyNotRunning(moved, after);
  return [...effects.map((effect) => EFFECTS[effect]), ...(obstacle ? [warning(obstacle)] : [])];
}

function whyNotRunning(server: Server, after: Decision): string | undefined {
  const { name, state, approval } = server;
  const winner = after.hiddenBy(server);
  if (winner) return `"${name}" is hidden by the ${winner.scope} server at ${location(winner)}.`;
  if (state !== 'ready') {
    const isUnapproved = approval && approval.state !== 'approved';
    return `"${name}" ${isUnapproved ? 'now needs your approval, like any server in .mcp.json' : 'does not start here yet'}. ${nextStep(server, after)}`;
  }
  return unconfirmed(after, [server]).get(server) === 'repository'
    ? `only the repository's settings approve "${name}", so \`mcpctl run\` will not start it. Run \`${commandFor('approve', name)}\`.`
    : undefined;
}
