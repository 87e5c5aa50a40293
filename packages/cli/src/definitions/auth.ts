import * as commands from '@mcpctl/commands';
import { command, type Commands } from '../define/command.ts';
import { one, SERVER } from '../define/operands.ts';
import { flag } from '../define/options.ts';

export const AUTH_COMMANDS: Commands = {
  login() {
    return command({
      about: 'Sign in to a remote server with OAuth',
      operands: { name: one(SERVER) },
      options: { 'no-browser': flag('Only print the address to open') },
      ignoresSurplus: true,
      examples: [['login docs --no-browser', 'Over SSH: open it elsewhere, and paste back where it leads']],
      run: (context, given) => commands.login(context, given.name, { opensBrowser: !given['no-browser'] }),
    });
  },
  logout() {
    return command({
      about: "Delete and revoke a server's tokens",
      operands: { name: one(SERVER) },
      ignoresSurplus: true,
      examples: [['logout docs', 'Signs Claude Code out of it too']],
      run: (context, { name }) => commands.logout(context, name),
    });
  },
};
