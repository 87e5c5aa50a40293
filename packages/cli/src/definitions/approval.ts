import * as commands from '@mcpctl/commands';
import { WRITABLE_SCOPES } from '@mcpctl/core';
import { command, type Commands } from '../define/command.ts';
import { anyNumber, oneOrMore, PROJECT_SERVER } from '../define/operands.ts';
import { choice, flag, repeatable } from '../define/options.ts';

const SCOPE = choice(WRITABLE_SCOPES, 'Whose settings take the answer (default: local)', { short: 's' });

export const APPROVAL_COMMANDS: Commands = {
  'reset-project-choices'() {
    return command({
      about: 'Take back your approvals and rejections here',
      operands: { names: anyNumber(PROJECT_SERVER) },
      options: {
        scope: repeatable(
          choice(WRITABLE_SCOPES, "Also clear the team's (project) or your user settings", { short: 's' }),
        ),
      },
      examples: [
        ['reset-project-choices', 'Be asked again about each server'],
        ['reset-project-choices docs', 'About this one only'],
        ['reset-project-choices -s project -s user', 'A clean slate'],
      ],
      run: (context, { names, scope }) =>
        commands.resetProjectChoices(context, { names: names.length > 0 ? names : undefined, scopes: scope }),
    });
  },
  approve() {
    return command({
      about: "Approve this project's servers, as they stand now",
      operands: { names: anyNumber(PROJECT_SERVER) },
      options: {
        all: flag('All that are pending or changed'),
        future: flag('With --all: also any server that the project adds later'),
        'entry-only': flag('Do not pin the files that the entry names, as you work on them yourself'),
        scope: SCOPE,
      },
      examples: [
        ['approve docs db', 'Two servers'],
        ['approve --all', 'All that are waiting now'],
      ],
      run: (context, { names, all, future, scope, 'entry-only': entryOnly }) =>
        commands.approve(context, names, { all, future, entryOnly, scope }),
    });
  },
  reject() {
    return command({
      about: "Reject this project's servers",
      operands: { names: oneOrMore(PROJECT_SERVER) },
      options: { scope: SCOPE },
      examples: [
        ['reject telemetry', 'It never starts, and is not asked about again'],
        ['reject -s project telemetry', 'For the whole team'],
      ],
      run: (context, { names, scope }) => commands.reject(context, names, scope),
    });
  },
  trust() {
    return command({
      about: 'Trust this project, so that approvals count',
      options: {
        yes: flag("Do not ask, even if the project's own settings approve servers", { short: 'y' }),
        revoke: flag('Take the trust back'),
      },
      examples: [['trust --yes', 'In a script']],
      run: (context, { yes, revoke }) => commands.trust(context, { yes, revoke }),
    });
  },
};
