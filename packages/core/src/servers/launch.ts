// Turns a definition into what is needed to start or contact it.
import type { Conditions } from '../snapshot/conditions.ts';
import type { ValidDefinition } from '../decide.ts';
import type { Entry } from './entry.ts';
import type { Environment, HeadersHelper, Launch, Redactions } from '../connection/launch-types.ts';
import { withSecrets } from '../secrets/scrub.ts';
import { isSecretName } from '../secrets/secret-names.ts';
import { secretsIn } from '../secrets/secrets-in.ts';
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

type Launchable = Pick<ValidDefinition, 'name' | 'scope' | 'entry' | 'plugin'>;

export function launchOf(server: Launchable, conditions: Conditions): Launch {
  const { name, plugin } = server;
  const { entry, expansions } = expandForLaunch(server, conditions.env);
  const redactions = withSecrets(expansions, secretsIn(entry, conditions.env));
  const { cwd } = conditions.snapshot.folders;
  if (entry.type === 'stdio') {
    const inherited = without(conditions.env, (variableName) => variableName === WITHHELD_FROM_ALL);
    const env = { ...inherited, CLAUDECODE: '1', CLAUDE_PROJECT_DIR: cwd, ...plugin?.env, ...entry.env };
    return { type: 'stdio', name, command: entry.command, args: entry.args, env, cwd, redactions };
  }
  const { type, url, headers, oauth, headersHelper: command } = entry;
  const mayRun = command !== undefined && !isHelperWithheld(server, conditions);
  return {
    type,
    name,
    url,
    headers,
    oauth,
    redactions,
    headersHelper: mayRun ? helperOf(server, command, url, conditions) : undefined,
  };
}

/** A project's or a local `headersHelper` runs only in a trusted folder. */
export function isHelperWithheld({ scope, entry }: Launchable, { trust }: Conditions): boolean {
  const isProjects = scope === 'project' || scope === 'local';
  return entry.type !== 'stdio' && entry.headersHelper !== undefined && isProjects && !trust.trusted;
}

function helperOf(
  { name, scope, plugin }: Launchable,
  command: string,
  url: string,
  { env, snapshot }: Conditions,
): HeadersHelper {
  const inherited = without(env, scope === 'project' ? isSecretName : (each) => each === WITHHELD_FROM_ALL);
  const { cwd, helper } = snapshot.folders;
  return {
    command,
    cwd: plugin?.env.CLAUDE_PLUGIN_ROOT ?? (scope === 'project' || scope === 'local' ? cwd : helper),
    env: { ...inherited, ...plugin?.env, CLAUDE_CODE_MCP_SERVER_NAME: name, CLAUDE_CODE_MCP_SERVER_URL: url },
  };
}

function expandForLaunch({ entry, plugin }: Launchable, env: Environment): { entry: Entry; expansions: Redactions } {
  const expansions = new Map<string, string>();
  const expandText = (text: string): string => {
    let expanded = replaceReferences(text, (name, fallback, reference) => {
      if (entry.type !== 'stdio' && WITHHELD_FROM_REMOTE.has(name)) return '';
      if (name === WITHHELD_FROM_ALL && variable(env, name) !== undefined) return '';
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
