import * as commands from '@mcpctl/commands';
import { command, type Commands } from '../define/command.ts';
import { anyNumber, one } from '../define/operands.ts';
import { flag } from '../define/options.ts';

export const GATE_COMMANDS: Commands = {
  guard() {
    return {
      about: 'Make approvals hold however Claude Code is started',
      commands: {
        install() {
          return command({
            about: 'Write a claude launcher that goes through the gate',
            options: { system: flag('Cover every way of starting instead, through managed settings (needs root)') },
            examples: [
              ['guard install', 'For your shell, editors and the Agent SDK'],
              ['guard install --system', 'With nothing to point at it'],
            ],
            run: (context, { system }) => commands.guardInstall(context, { system }),
          });
        },
        status() {
          return command({
            about: 'Say which ways of starting are covered',
            examples: [['guard status', 'Exit 1 if none is']],
            run: (context) => commands.guardStatus(context),
          });
        },
        sync() {
          return command({
            about: 'Hold what the gate would block, for plain claude too',
            examples: [['guard sync', 'In a git post-merge or post-checkout hook']],
            run: (context) => commands.guardSync(context),
          });
        },
        uninstall() {
          return command({
            about: 'Remove the guard, and release its holds',
            examples: [['guard uninstall', 'Claude Code then starts as it did before']],
            run: (context) => commands.guardUninstall(context),
          });
        },
        policy() {
          return command({
            about: 'Print the managed settings for a Claude Code that is starting',
            isHidden: true,
            operands: { pid: one({ placeholder: 'pid', what: 'process ID' }) },
            examples: [['guard policy "$PPID"', 'As the policy helper calls it']],
            run: (context, { pid }) => commands.guardPolicy(context, Number(pid)),
          });
        },
        hook() {
          return command({
            about: "Answer one of a session's hook events",
            isHidden: true,
            operands: { blocked: anyNumber({ placeholder: 'blocked' }) },
            examples: [['guard hook', "As the gate's hooks call it"]],
            run: (context, { blocked }) => commands.guardHook(context, blocked),
          });
        },
      },
    };
  },
  run() {
    return command({
      about: 'Start claude with unapproved servers blocked',
      operands: { args: anyNumber({ placeholder: 'claude args' }) },
      takesUnread: 'all',
      examples: [['run -p "fix the build"', 'Pending and changed servers do not start']],
      run: (context, _given, { leading, words }) => commands.run(context, [...leading, ...words]),
    });
  },
};
