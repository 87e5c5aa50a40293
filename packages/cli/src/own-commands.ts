// The commands beyond `claude mcp`.
import * as commands from '@mcpctl/commands';
import type { Commands, Invocation } from './command.ts';
import { flag } from './options.ts';

function names({ operand, operands }: Invocation): string[] {
  return [operand(0, 'server name'), ...operands.slice(1)];
}

export const OWN_COMMANDS: Commands = {
  approve: {
    operands: '<name..>',
    about: 'Approve servers from .mcp.json, as they stand now',
    options: {
      all: flag('All that are pending or changed'),
      future: flag('With --all: also any server that the project adds later'),
    },
    examples: [
      ['approve docs db', 'Two servers'],
      ['approve --all', 'All that are waiting now'],
    ],
    completes: 'project',
    run: (context, { operands, has }) =>
      commands.approve(context, operands, { all: has('all'), future: has('future') }),
  },
  reject: {
    operands: '<name..>',
    about: 'Reject servers from .mcp.json',
    examples: [['reject telemetry', 'It never starts, and is not asked about again']],
    completes: 'project',
    run: (context, given) => commands.reject(context, names(given)),
  },
  trust: {
    about: 'Trust this project, so that approvals count',
    options: {
      yes: flag("Do not ask, even if the project's own settings approve servers", 'y'),
      revoke: flag('Take the trust back'),
    },
    examples: [['trust --yes', 'In a script']],
    run: (context, { has }) => commands.trust(context, { yes: has('yes'), revoke: has('revoke') }),
  },
  disable: {
    operands: '<name..>',
    about: 'Switch servers of any scope off for this project',
    examples: [['disable browser', 'As the /mcp panel does']],
    completes: 'any',
    run: (context, given) => commands.disable(context, names(given)),
  },
  enable: {
    operands: '<name..>',
    about: 'Switch them on again',
    examples: [['enable browser', 'As the /mcp panel does']],
    completes: 'any',
    run: (context, given) => commands.enable(context, names(given)),
  },
  explain: {
    operands: '[name]',
    about: 'Say why a server is in its state, and what to do',
    options: { json: flag('Print one JSON object a line') },
    examples: [
      ['explain docs', 'The deciding file and line'],
      ['explain', 'Every server, even blocked and invalid ones'],
    ],
    completes: 'any',
    run: (context, { operands, has }) => commands.explain(context, operands[0], { json: has('json') }),
  },
  doctor: {
    about: 'Find mistakes in the configuration',
    options: {
      fix: flag('Drop trailing commas, and withdraw the approval of changed servers'),
      json: flag('Print the findings as JSON'),
    },
    examples: [['doctor --fix', 'In a git post-merge hook']],
    run: (context, { has }) => commands.doctor(context, { fix: has('fix'), json: has('json') }),
  },
  run: {
    operands: '[claude args..]',
    about: 'Start claude with unapproved servers blocked',
    examples: [['run -p "fix the build"', 'Pending and changed servers do not start']],
    passesThrough: true,
    run: (context, { leading, words }) => commands.run(context, [...leading, ...words]),
  },
};
