import * as commands from '@mcpctl/commands';
import { UserError, WRITABLE_SCOPES } from '@mcpctl/core';
import { command, type Commands } from '../define/command.ts';
import { anyNumber, one, SERVER } from '../define/operands.ts';
import { choice } from '../define/options.ts';

export const REWRITE_COMMANDS: Commands = {
  move() {
    return command({
      about: 'Move a server to another scope, with its sign-in',
      operands: { name: one(SERVER) },
      options: {
        scope: choice(WRITABLE_SCOPES, 'Where to (required)', { short: 's' }),
        from: choice(WRITABLE_SCOPES, 'Where from (default: the one that has it)'),
      },
      examples: [
        ['move docs -s user', 'Use it in all your projects'],
        ['move docs -s project', 'Share it, in .mcp.json'],
      ],
      run: (context, { name, scope, from }) => {
        if (!scope) throw new UserError(`Say where to move it, with -s and one of ${WRITABLE_SCOPES.join(', ')}.`);
        return commands.move(context, name, { to: scope, from });
      },
    });
  },
  freeze() {
    return command({
      about: 'Write the exact version of each npx package',
      operands: { names: anyNumber(SERVER) },
      examples: [
        ['freeze docs', 'Turns docs-mcp@latest into docs-mcp@1.4.2'],
        ['freeze', 'Every server that this project sees'],
      ],
      run: (context, { names }) => commands.freeze(context, names),
    });
  },
};
