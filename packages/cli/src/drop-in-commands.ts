// The commands that `claude mcp` has too.
import * as commands from '@mcpctl/commands';
import type { Commands } from './command.ts';
import { healthOptionsOf, saveOptionsOf, scopeOf, transportOf } from './flag-values.ts';
import { flag, value, type Options } from './options.ts';

const HEALTH_OPTIONS: Options = {
  json: flag('Print one JSON object a line'),
  'no-health': flag('Start and contact nothing'),
  check: flag('Exit 1 unless every server shown is connected, disabled or rejected'),
  timeout: value('Milliseconds to wait for a server (default: MCP_TIMEOUT, or 30000)'),
};
const SCOPE_OPTION: Options = { scope: value('local (default), project or user', 's') };
const SAVE_OPTIONS: Options = {
  ...SCOPE_OPTION,
  replace: flag('Overwrite an entry of this name in that scope'),
  'client-secret': flag('Store an OAuth client secret, from MCP_CLIENT_SECRET or a prompt'),
};

export const DROP_IN_COMMANDS: Commands = {
  list: {
    about: 'List the servers, and check those that may start',
    options: { ...HEALTH_OPTIONS, all: flag('Include rejected servers') },
    examples: [
      ['list --no-health --all', 'Every state, starting nothing'],
      ['list --check', 'Fail a CI job if a server is down'],
    ],
    run: (context, given) => commands.list(context, { ...healthOptionsOf(given), all: given.has('all') }),
  },
  get: {
    operands: '<name>',
    about: 'Show and check one server',
    options: HEALTH_OPTIONS,
    examples: [['get docs --json', 'Its state, scope, file and masked entry']],
    completes: 'any',
    run: (context, given) => commands.get(context, given.operand(0, 'server name'), healthOptionsOf(given)),
  },
  add: {
    operands: '<name> <command or URL> [args..]',
    about: 'Add a server',
    options: {
      transport: value('stdio (default), http or sse', 't'),
      env: { takes: 'list', short: 'e', about: 'Environment variables, as KEY=value' },
      header: { takes: 'list', short: 'H', about: 'Headers, as "Name: value"' },
      ...SAVE_OPTIONS,
      'client-id': value('The OAuth client ID'),
      'callback-port': value('A fixed port for the OAuth callback'),
      web: flag('Add a claude.ai connector instead, through claude'),
    },
    examples: [
      ['add docs -e REGION=eu -- npx -y docs-server', 'A local command'],
      ['add -s project -t http docs https://example.com/mcp', 'A remote server, for the whole team'],
    ],
    run: (context, given) => {
      const { head, tail, leading, words, has, lists } = given;
      if (has('web')) return commands.passToClaude(context, '`add --web`', [...leading, 'mcp', 'add', ...words]);
      const oauth = { clientId: given.value('client-id'), callbackPort: given.value('callback-port') };
      const entry = {
        head,
        tail,
        transport: transportOf(given),
        env: lists('env'),
        headers: lists('header'),
        ...oauth,
      };
      return commands.add(context, entry, saveOptionsOf(given));
    },
  },
  'add-json': {
    operands: '<name> <json>',
    about: 'Add a server from its JSON entry',
    options: SAVE_OPTIONS,
    examples: [
      [`add-json docs '{"command":"docs-server"}'`, 'From an argument'],
      ['add-json docs - < entry.json', 'From stdin'],
    ],
    run: (context, given) =>
      commands.addJson(context, given.operand(0, 'server name'), given.operand(1, 'JSON'), saveOptionsOf(given)),
  },
  'add-from-claude-desktop': {
    about: 'Import from Claude Desktop (macOS, WSL)',
    options: SCOPE_OPTION,
    examples: [['add-from-claude-desktop -s user', 'Pick servers for all your projects']],
    run: (context, given) => commands.addFromClaudeDesktop(context, scopeOf(given) ?? 'local'),
  },
  remove: {
    operands: '<name>',
    about: 'Remove a server',
    options: { scope: value('local, project or user (default: the one that has it)', 's') },
    examples: [['remove docs -s project', 'From .mcp.json']],
    completes: 'any',
    run: (context, given) => commands.remove(context, given.operand(0, 'server name'), scopeOf(given)),
  },
  login: {
    operands: '<name>',
    about: 'Sign in to a remote server with OAuth',
    options: { 'no-browser': flag('Only print the address to open') },
    examples: [['login docs --no-browser', 'Over SSH: open it elsewhere, and paste back where it leads']],
    completes: 'any',
    run: (context, { operand, has }) =>
      commands.login(context, operand(0, 'server name'), { opensBrowser: !has('no-browser') }),
  },
  logout: {
    operands: '<name>',
    about: "Delete and revoke a server's tokens",
    examples: [['logout docs', 'Signs Claude Code out of it too']],
    completes: 'any',
    run: (context, given) => commands.logout(context, given.operand(0, 'server name')),
  },
  'reset-project-choices': {
    about: 'Take back your approvals and rejections here',
    examples: [['reset-project-choices', 'Be asked again about each .mcp.json server']],
    run: commands.resetProjectChoices,
  },
  serve: {
    about: "Run Claude Code's own MCP server, through claude",
    options: { debug: flag('Passed to claude', 'd'), verbose: flag('Passed to claude') },
    examples: [['serve', 'The same as `claude mcp serve`']],
    run: (context, { leading, words }) =>
      commands.passToClaude(context, '`serve`', [...leading, 'mcp', 'serve', ...words]),
  },
};
