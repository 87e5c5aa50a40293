import * as commands from '@mcpctl/commands';
import { WRITABLE_SCOPES } from '@mcpctl/core';
import { command, type Commands, type Given } from '../define/command.ts';
import { anyNumber, one, oneOrMore, SERVER } from '../define/operands.ts';
import { choice, flag, list, value } from '../define/options.ts';

const NEW_NAME = { ...SERVER, offers: undefined };
const SCOPE = choice(WRITABLE_SCOPES, 'Where to save (default: local)', { short: 's' });
const SAVE_OPTIONS = {
  scope: SCOPE,
  replace: flag('Overwrite the entry of this name, where it stands unless -s is given'),
  'client-secret': flag('Store an OAuth client secret, from MCP_CLIENT_SECRET or a prompt'),
};

function saveOptionsOf(given: Given<typeof SAVE_OPTIONS>): commands.SaveOptions {
  return { scope: given.scope, replace: given.replace, clientSecret: given['client-secret'] };
}

export const SERVER_COMMANDS: Commands = {
  add() {
    return command({
      about: 'Add a server',
      // The command sorts these out itself, as `-e` and `-H` may have swallowed some.
      operands: { words: { ...anyNumber({ placeholder: 'args' }), usage: '<name> <command or URL> [args..]' } },
      options: {
        transport: choice(['stdio', 'http', 'sse', 'streamable-http'], 'How to reach it (default: stdio)', {
          short: 't',
        }),
        env: list('Environment variables, as KEY=value', { short: 'e' }),
        header: list('Headers, as "Name: value"', { short: 'H' }),
        ...SAVE_OPTIONS,
        'client-id': value('The OAuth client ID'),
        'callback-port': value('A fixed port for the OAuth callback'),
        web: flag('Add a claude.ai connector instead, through claude'),
      },
      takesServerCommand: true,
      examples: [
        ['add docs -e REGION=eu -- npx -y docs-server', 'A local command'],
        ['add -s project -t http docs https://example.com/mcp', 'A remote server, for the whole team'],
      ],
      run: (context, given, { head, tail, leading, words }) => {
        if (given.web) return commands.passToClaude(context, '`add --web`', [...leading, 'mcp', 'add', ...words]);
        const transport = given.transport === 'streamable-http' ? 'http' : given.transport;
        const oauth = { clientId: given['client-id'], callbackPort: given['callback-port'] };
        return commands.add(
          context,
          { head, tail, transport, env: given.env, headers: given.header, ...oauth },
          saveOptionsOf(given),
        );
      },
    });
  },
  'add-json'() {
    return command({
      about: 'Add a server from its JSON entry',
      operands: { name: one(NEW_NAME), json: one({ placeholder: 'json', what: 'JSON' }) },
      options: SAVE_OPTIONS,
      ignoresSurplus: true,
      examples: [
        [`add-json docs '{"command":"docs-server"}'`, 'From an argument'],
        ['add-json docs - < entry.json', 'From stdin'],
      ],
      run: (context, given) => commands.addJson(context, given.name, given.json, saveOptionsOf(given)),
    });
  },
  'add-from-claude-desktop'() {
    return command({
      about: 'Import from Claude Desktop (macOS, WSL)',
      options: { scope: SCOPE },
      ignoresSurplus: true,
      examples: [['add-from-claude-desktop -s user', 'Pick servers for all your projects']],
      run: (context, { scope }) => commands.addFromClaudeDesktop(context, scope ?? 'local'),
    });
  },
  remove() {
    return command({
      about: 'Remove a server',
      operands: { name: one(SERVER) },
      options: { scope: choice(WRITABLE_SCOPES, 'Where from (default: the one that has it)', { short: 's' }) },
      ignoresSurplus: true,
      examples: [['remove docs -s project', 'From .mcp.json']],
      run: (context, { name, scope }) => commands.remove(context, name, scope),
    });
  },
  disable() {
    return command({
      about: 'Switch servers of any scope off for this project',
      operands: { names: oneOrMore(SERVER) },
      examples: [['disable browser', 'As the /mcp panel does']],
      run: (context, { names }) => commands.disable(context, names),
    });
  },
  enable() {
    return command({
      about: 'Switch disabled servers on again',
      operands: { names: oneOrMore(SERVER) },
      examples: [['enable browser', 'As the /mcp panel does']],
      run: (context, { names }) => commands.enable(context, names),
    });
  },
};
