import * as commands from '@mcpctl/commands';
import { command, type Commands } from '../define/command.ts';
import { anyNumber, SERVER } from '../define/operands.ts';
import { flag, number, value } from '../define/options.ts';

export const TOOLS_COMMANDS: Commands = {
  tools() {
    return command({
      about: "List servers' tools and their size, or what has changed in them",
      operands: { names: anyNumber(SERVER) },
      options: {
        json: flag('Print one JSON document, which is stable enough to commit'),
        against: value('Show what differs from this earlier output of --json, and exit 1 if anything does'),
        timeout: number('milliseconds', 'Milliseconds to wait for a server (default: MCP_TIMEOUT, or 30000)'),
      },
      examples: [
        ['tools docs', 'Its tools, largest first'],
        ['tools --json > tools.json', 'Record every tool'],
        ['tools --against tools.json', 'What has been added or reworded since'],
      ],
      run: (context, { names, json, against, timeout }) =>
        commands.tools(context, names, { json, against, timeoutMs: timeout }),
    });
  },
};
