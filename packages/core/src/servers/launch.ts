// Turns a definition into what is needed to start or contact it.
import { isTrustedHere } from '../approval/trust.ts';
import type { Environment, HeadersHelper, Launch, Redactions } from '../connection/launch-types.ts';
import { withSecrets } from '../secrets/scrub.ts';
import { isSecretName } from '../secrets/secret-names.ts';
import { secretsIn } from '../secrets/secrets-in.ts';
import type { Conditions } from '../snapshot/conditions.ts';
import type { Config } from '../snapshot/snapshot.ts';
import { shellWord } from '../text/shell-word.ts';
import type { ValidDefinition } from './definitions.ts';
import type { Entry, StdioEntry } from './entry.ts';
import { isSwitchedOn, joinEnvironments } from './environment.ts';
import { isFromRepository, SCOPES } from './scopes.ts';
import { mapTexts, replaceReferences, variable } from './variables.ts';

const WITHHELD_FROM_ALL = 'CLAUDE_CODE_OAUTH_TOKEN';
const WITHHELD_FROM_REMOTE = new Set([
  WITHHELD_FROM_ALL,
  'ANTHROPIC_API_KEY',
  'ANTHROPIC_AUTH_TOKEN',
  'NPM_TOKEN',
  'NODE_AUTH_TOKEN',
  'AWS_SECRET_ACCESS_KEY',
  'AWS_SESSION_TOKEN',
  'GOOGLE_APPLICATION_CREDENTIALS',
  'AZURE_CLIENT_SECRET',
]);
/** All that a stdio server inherits under `CLAUDE_CODE_MCP_ALLOWLIST_ENV`. */
const SAFE_VARIABLES = /^(?:HOME|LOGNAME|PATH|SHELL|TERM|USER)$/;
const SAFE_ON_WINDOWS =
  /^(?:(?:LOCAL)?APPDATA|HOME(?:DRIVE|PATH)|PATH|PROCESSOR_ARCHITECTURE|PROGRAMFILES|SYSTEM(?:DRIVE|ROOT)|TEMP|USER(?:NAME|PROFILE))$/i;

type Launchable = Pick<ValidDefinition, 'name' | 'scope' | 'entry' | 'plugin'>;

export function launchOf(server: Launchable, conditions: Conditions<Config>): Launch {
  const { name } = server;
  const { entry, expansions } = expandForLaunch(server, conditions.env);
  const redactions = withSecrets(expansions, secretsIn(entry, conditions.env));
  if (entry.type === 'stdio') {
    const env = serverEnvironment(server, entry, conditions);
    return {
      type: 'stdio',
      name,
      ...commandOf(entry, conditions),
      env,
      cwd: conditions.snapshot.folders.cwd,
      redactions,
    };
  }
  const { type, url, headers, oauth, headersHelper: command } = entry;
  const mayRun = command !== undefined && !isHelperWithheld(server, conditions);
  const headersHelper = mayRun ? helperOf(server, command, url, conditions) : undefined;
  return { type, name, url, headers, oauth, redactions, headersHelper };
}

/** A `headersHelper` that is the project's, or runs in it, needs trust. */
export function isHelperWithheld(server: Launchable, conditions: Conditions<Config>): boolean {
  const { scope, entry } = server;
  if (entry.type === 'stdio' || entry.headersHelper === undefined) return false;
  if (SCOPES[scope].helperFolder === 'project') return !conditions.trust.trusted;
  return isFromRepository(server) && !isTrustedHere(conditions);
}

/** `CLAUDE_CODE_SHELL_PREFIX` names a program that gets the whole command line as one argument. */
function commandOf({ command, args }: StdioEntry, { env }: Conditions<Config>): Pick<StdioEntry, 'command' | 'args'> {
  const prefix = env.CLAUDE_CODE_SHELL_PREFIX;
  return prefix ? { command: prefix, args: [[command, ...args].map(shellWord).join(' ')] } : { command, args };
}

function serverEnvironment(
  { plugin }: Launchable,
  entry: StdioEntry,
  { env, snapshot }: Conditions<Config>,
): Environment {
  const { platform, folders } = snapshot;
  const safe = platform === 'win32' ? SAFE_ON_WINDOWS : SAFE_VARIABLES;
  const isStrict = isSwitchedOn(env.CLAUDE_CODE_MCP_ALLOWLIST_ENV);
  const inherited = without(env, (name) => (isStrict ? !safe.test(name) : name === WITHHELD_FROM_ALL));
  const own = { CLAUDECODE: '1', CLAUDE_PROJECT_DIR: folders.cwd, ...plugin?.env };
  return joinEnvironments(platform, inherited, own, entry.env);
}

function helperOf(
  { name, scope, plugin }: Launchable,
  command: string,
  url: string,
  { env, snapshot }: Conditions<Config>,
): HeadersHelper {
  const { helperFolder, helperGetsSecrets } = SCOPES[scope];
  const inherited = without(env, helperGetsSecrets ? (each) => each === WITHHELD_FROM_ALL : isSecretName);
  const { cwd, helper } = snapshot.folders;
  return {
    command,
    cwd: { project: cwd, config: helper, plugin: plugin?.env.CLAUDE_PLUGIN_ROOT ?? helper }[helperFolder],
    env: { ...inherited, ...plugin?.env, CLAUDE_CODE_MCP_SERVER_NAME: name, CLAUDE_CODE_MCP_SERVER_URL: url },
  };
}

function expandForLaunch({ entry, plugin }: Launchable, env: Environment): { entry: Entry; expansions: Redactions } {
  const expansions = new Map<string, string>();
  const expandText = (text: string): string => {
    let expanded = replaceReferences(text, (name, fallback, reference) => {
      // In capitals, as Windows would find the variable under any spelling.
      if (entry.type !== 'stdio' && WITHHELD_FROM_REMOTE.has(name.toUpperCase())) return '';
      if (name.toUpperCase() === WITHHELD_FROM_ALL && variable(env, name) !== undefined) return '';
      const value = variable(env, name) ?? fallback;
      if (value) expansions.set(value, `\${${name}}`);
      return value ?? reference;
    });
    for (const [reference, value] of plugin?.secrets ?? []) {
      expansions.set(value, reference);
      expanded = expanded.replaceAll(reference, () => value);
    }
    return expanded;
  };
  return { entry: mapTexts(entry, expandText), expansions };
}

function without(env: Environment, isUnwanted: (name: string) => boolean): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !isUnwanted(name)));
}
