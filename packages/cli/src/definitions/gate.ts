import * as commands from '@mcpctl/commands';
import { command, type Commands } from '../define/command.ts';
import { anyNumber, one } from '../define/operands.ts';
import { flag } from '../define/options.ts';

export const GATE_COMMANDS: Commands = {
  guard: {
    about: 'Make approvals hold however Claude Code is started',
    commands: {
      install: command({
        about: 'Write a claude launcher that goes through the gate',
        options: { system: flag('Cover every way of starting instead, through managed settings (needs root)') },
        examples: [
          ['guard install', 'For your shell, editors and the Agent SDK'],
          ['guard install --system', 'With nothing to point at it'],
        ],
        run: (context, { system }) => commands.guardInstall(context, { system }),
      }),
      status: command({
        about: 'Say which ways of starting are covered',
        examples: [['guard status', 'Exit 1 if none is']],
        run: (context) => commands.guardStatus(context),
      }),
      sync: command({
        about: 'Hold what the gate would block, for plain claude too',
        examples: [['guard sync', 'In a git post-merge or post-checkout hook']],
        run: (context) => commands.guardSync(context),
      }),
      uninstall: command({
        about: 'Remove the guard, and release its holds',
        examples: [['guard uninstall', 'Claude Code then starts as it did before']],
        run: (context) => commands.guardUninstall(context),
      }),
      policy: command({
        about: 'Print the managed settings for a Claude Code that is starting',
        isHidden: true,
        operands: { pid: one({ placeholder: 'pid', what: 'process ID' }) },
        examples: [['guard policy "$PPID"', 'As the policy helper calls it']],
        run: (context, { pid }) => commands.guardPolicy(context, Number(pid)),
      }),
      hook: command({
        about: "Answer one of a session's hook events",
        isHidden: true,
        operands: { blocked: anyNumber({ placeholder: 'blocked' }) },
        examples: [['guard hook', "As the gate's hooks call it"]],
        run: (context, { blocked }) => commands.guardHook(context, blocked),
      }),
    },
  },
  run: command({
    about: 'Start claude with unapproved servers blocked',
    operands: { args: anyNumber({ placeholder: 'claude args' }) },
    takesUnread: 'all',
    examples: [['run -p "fix the build"', 'Pending and changed servers do not start']],
    run: (context, _given, { leading, words }) => commands.run(context, [...leading, ...words]),
  }),
};
