import * as commands from '@mcpctl/commands';
import { command, type Commands } from '../define/command.ts';
import { anyNumber } from '../define/operands.ts';

export const GATE_COMMANDS: Commands = {
  run: command({
    about: 'Start claude with unapproved servers blocked',
    operands: { args: anyNumber({ placeholder: 'claude args' }) },
    takesUnread: 'all',
    examples: [['run -p "fix the build"', 'Pending and changed servers do not start']],
    run: (context, _given, { leading, words }) => commands.run(context, [...leading, ...words]),
  }),
};
