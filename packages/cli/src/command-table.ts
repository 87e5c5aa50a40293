import { passToClaude, print } from '@mcpctl/commands';
import { SHELLS } from './completion/shells.ts';
import { command, type Commands } from './define/command.ts';
import { optional } from './define/operands.ts';
import { flag } from './define/options.ts';
import { APPROVAL_COMMANDS } from './definitions/approval.ts';
import { AUTH_COMMANDS } from './definitions/auth.ts';
import { GATE_COMMANDS } from './definitions/gate.ts';
import { INSPECT_COMMANDS } from './definitions/inspect.ts';
import { PROJECTS_COMMANDS } from './definitions/projects.ts';
import { DIFF_COMMANDS } from './definitions/diff.ts';
import { REWRITE_COMMANDS } from './definitions/rewrite.ts';
import { SERVER_COMMANDS } from './definitions/servers.ts';
import { TOOLS_COMMANDS } from './definitions/tools.ts';

const OTHER_COMMANDS: Commands = {
  serve() {
    return command({
      about: "Run Claude Code's own MCP server, through claude",
      options: { debug: flag('Passed to claude', { short: 'd' }), verbose: flag('Passed to claude') },
      ignoresSurplus: true,
      examples: [['serve', 'The same as `claude mcp serve`']],
      run: (context, _given, { leading, words }) =>
        passToClaude(context, '`serve`', [...leading, 'mcp', 'serve', ...words]),
    });
  },
  completion() {
    return command({
      about: 'Print a shell completion script',
      operands: { shell: optional({ placeholder: SHELLS.join('|'), offers: () => SHELLS }) },
      takesUnread: 'tail',
      examples: [
        ['completion bash >> ~/.bashrc', 'For bash'],
        ['completion zsh >> ~/.zshrc', 'For zsh, after compinit'],
        ['completion fish > ~/.config/fish/completions/mcpctl.fish', 'For fish'],
      ],
      run: async (context, { shell }, { tail }) => {
        // The script calls back with the words typed so far after `--`.
        const lines =
          tail.length > 0
            ? await (await import('./completion/candidates.ts')).completions(context, COMMANDS, tail)
            : (await import('./completion/scripts.ts')).completionScript(shell, context.env);
        print(context, lines);
        return 0;
      },
    });
  },
};

/** By their headings in the help. */
export const JOBS: Readonly<Record<string, Commands>> = {
  'Decide what may run': APPROVAL_COMMANDS,
  'Look closer': { ...INSPECT_COMMANDS, ...TOOLS_COMMANDS },
  'Start Claude Code safely': GATE_COMMANDS,
  'All your projects, and the team': { ...PROJECTS_COMMANDS, ...DIFF_COMMANDS },
  'Change servers': { ...SERVER_COMMANDS, ...REWRITE_COMMANDS },
  'Sign in': AUTH_COMMANDS,
  Other: OTHER_COMMANDS,
};

export const COMMANDS: Commands = Object.fromEntries(Object.values(JOBS).flatMap((job) => Object.entries(job)));
