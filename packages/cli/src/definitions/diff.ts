import * as commands from '@mcpctl/commands';
import { command, type Commands } from '../define/command.ts';
import { optional } from '../define/operands.ts';
import { flag } from '../define/options.ts';

export const DIFF_COMMANDS: Commands = {
  diff() {
    return command({
      about: 'Show what would run now that would not at a git revision (default: HEAD)',
      operands: { revision: optional({ placeholder: 'rev' }) },
      options: {
        check: flag('Exit 1 if anything differs, or a file cannot be read'),
        json: flag('Print one JSON object for each change'),
        markdown: flag('Print Markdown, for a job summary or a comment'),
      },
      examples: [
        ['diff', 'What your uncommitted edits change'],
        ['diff ORIG_HEAD', 'What the last pull brought'],
        ['diff origin/main --check', 'Fail if this branch changes what runs'],
      ],
      run: (context, { revision, check, json, markdown }) =>
        commands.diff(context, revision, { check, json, markdown }),
    });
  },
};
