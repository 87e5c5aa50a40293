import { print, suggestion } from '@mcpctl/commands';
import { UserError } from '@mcpctl/core';
import type { Command, Commands } from './command.ts';
import { completions, completionScript } from './completion.ts';
import { DROP_IN_COMMANDS } from './drop-in-commands.ts';
import { OWN_COMMANDS } from './own-commands.ts';

export const COMMANDS: Commands = {
  ...DROP_IN_COMMANDS,
  ...OWN_COMMANDS,
  completion: {
    operands: '[bash|zsh]',
    about: 'Print a shell completion script',
    examples: [
      ['completion bash >> ~/.bashrc', 'For bash'],
      ['completion zsh >> ~/.zshrc', 'For zsh, after compinit'],
    ],
    run: async (context, { head, tail }) => {
      // The script calls back with the words typed so far after `--`.
      print(
        context,
        tail.length > 0 ? await completions(context, COMMANDS, tail) : completionScript(head[0], context.env),
      );
      return 0;
    },
  },
};

export function commandNamed(name: string): Command {
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (command) return command;
  throw new UserError(
    `Unknown command "${name}". ${suggestion(name, Object.keys(COMMANDS)) ?? 'See `mcpctl --help`.'}`,
  );
}
