import * as commands from '@mcpctl/commands';
import { command, type Commands } from '../define/command.ts';
import { anyNumber, oneOrMore, PROJECT_SERVER } from '../define/operands.ts';
import { flag } from '../define/options.ts';

export const APPROVAL_COMMANDS: Commands = {
  'reset-project-choices': command({
    about: 'Take back your approvals and rejections here',
    ignoresSurplus: true,
    examples: [['reset-project-choices', 'Be asked again about each .mcp.json server']],
    run: (context) => commands.resetProjectChoices(context),
  }),
  approve: command({
    about: 'Approve servers from .mcp.json, as they stand now',
    operands: { names: anyNumber(PROJECT_SERVER) },
    options: {
      all: flag('All that are pending or changed'),
      future: flag('With --all: also any server that the project adds later'),
    },
    examples: [
      ['approve docs db', 'Two servers'],
      ['approve --all', 'All that are waiting now'],
    ],
    run: (context, { names, all, future }) => commands.approve(context, names, { all, future }),
  }),
  reject: command({
    about: 'Reject servers from .mcp.json',
    operands: { names: oneOrMore(PROJECT_SERVER) },
    examples: [['reject telemetry', 'It never starts, and is not asked about again']],
    run: (context, { names }) => commands.reject(context, names),
  }),
  trust: command({
    about: 'Trust this project, so that approvals count',
    options: {
      yes: flag("Do not ask, even if the project's own settings approve servers", { short: 'y' }),
      revoke: flag('Take the trust back'),
    },
    examples: [['trust --yes', 'In a script']],
    run: (context, { yes, revoke }) => commands.trust(context, { yes, revoke }),
  }),
};
