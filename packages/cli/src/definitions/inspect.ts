import * as commands from '@mcpctl/commands';
import { command, type Commands, type Given } from '../define/command.ts';
import { one, optional, SERVER } from '../define/operands.ts';
import { choice, flag, number, repeatable } from '../define/options.ts';

const JSON_LINES = flag('Print one JSON object a line');
const HEALTH_OPTIONS = {
  json: JSON_LINES,
  'no-health': flag('Start and contact nothing'),
  check: flag('Exit 1 unless every server shown is connected, disabled or rejected'),
  timeout: number('milliseconds', 'Milliseconds to wait for a server (default: MCP_TIMEOUT, or 30000)'),
};

function healthOptionsOf(given: Given<typeof HEALTH_OPTIONS>): commands.HealthOptions {
  return { json: given.json, skipHealth: given['no-health'], check: given.check, timeoutMs: given.timeout };
}

export const INSPECT_COMMANDS: Commands = {
  list() {
    return command({
      about: 'List the servers, and check those that may start',
      options: { ...HEALTH_OPTIONS, all: flag("Include rejected servers, and those of the project's agents") },
      ignoresSurplus: true,
      examples: [
        ['list --no-health --all', 'Every state, starting nothing'],
        ['list --check', 'Fail a CI job if a server is down'],
      ],
      run: (context, given) => commands.list(context, { ...healthOptionsOf(given), all: given.all }),
    });
  },
  get() {
    return command({
      about: 'Show and check one server',
      operands: { name: one(SERVER) },
      options: HEALTH_OPTIONS,
      ignoresSurplus: true,
      examples: [['get docs --json', 'Its state, scope, file and masked entry']],
      run: (context, given) => commands.get(context, given.name, healthOptionsOf(given)),
    });
  },
  explain() {
    return command({
      about: 'Say why a server is in its state, and what to do',
      operands: { name: optional(SERVER) },
      options: { json: JSON_LINES },
      examples: [
        ['explain docs', 'The deciding file and line'],
        ['explain', 'Every server, even blocked and invalid ones'],
      ],
      run: (context, { name, json }) => commands.explain(context, name, { json }),
    });
  },
  doctor() {
    return command({
      about: 'Find mistakes in the configuration',
      options: {
        fix: flag('Drop trailing commas, and withdraw the approval of changed servers'),
        json: flag('Print the findings as JSON'),
        skip: repeatable(choice(commands.CHECK_NAMES, 'Leave out this check')),
      },
      examples: [
        ['doctor --fix', 'Repair what can be repaired without loss'],
        ['doctor --skip unset-variable', 'In a CI job that has no secrets'],
      ],
      run: (context, { fix, json, skip }) => commands.doctor(context, { fix, json, skip }),
    });
  },
};
