import * as commands from '@mcpctl/commands';
import { command, type Commands } from '../define/command.ts';
import { one, optional, SERVER, type Subject } from '../define/operands.ts';
import { flag } from '../define/options.ts';

const TEXT: Subject = { ...SERVER, placeholder: 'text', what: 'text to look for' };

export const PROJECTS_COMMANDS: Commands = {
  audit() {
    return command({
      about: 'Show the servers of all your projects, and what needs attention',
      operands: { text: optional(TEXT) },
      options: {
        json: flag('Print one JSON object a line'),
        check: flag('Exit 1 if a server has changed since you approved it'),
        pin: flag('Show the approvals that have no pin, ask, and pin them'),
        yes: flag('With --pin, do not ask', { short: 'y' }),
      },
      examples: [
        ['audit', 'Every project; starts nothing'],
        ['audit server-github', 'Where a name, command or URL holds this text'],
        ['audit --pin', 'Notice any change from now on'],
      ],
      run: (context, { text = '', json, check, pin, yes }) => commands.audit(context, text, { json, check, pin, yes }),
    });
  },
  block() {
    return command({
      about: 'Stop the servers that `audit <text>` finds, in every project',
      operands: { text: one(TEXT) },
      options: { yes: flag('Do not ask', { short: 'y' }) },
      examples: [['block bad-package', 'Show its servers, ask, and deny them in your settings']],
      run: (context, { text, yes }) => commands.block(context, text, { yes }),
    });
  },
  unblock() {
    return command({
      about: 'Take back the rules that `block` wrote',
      operands: { text: one(TEXT) },
      examples: [['unblock bad-package', 'Let its servers start again']],
      run: (context, { text }) => commands.unblock(context, text),
    });
  },
};
