// Claude Code drops most malformed hooks and keeps the file. It skips the file for a hook that could have stopped a tool
// call, if that is malformed or out of place.
import { isObject, isString, valueAt, type JsonObject } from '../json.ts';
import { lazily } from '../remembered.ts';
import {
  BOOLEAN,
  each,
  firstMisfit,
  listOf,
  objectWith,
  oneOf,
  orNull,
  recordOf,
  shape,
  STRING,
  STRINGS,
  type MistypedKey,
  type Shape,
} from './shapes.ts';

const GUARD_EVENTS = ['PreToolUse', 'PermissionRequest'];
/** Objects whose keys are the user's own names. */
const FREELY_NAMED = [
  'env',
  'enabledPlugins',
  'extraKnownMarketplaces',
  'mcpServers',
  'modelOverrides',
  'pluginConfigs',
];
const DEEPEST_SEARCH = 4;

const byEvent = lazily((): Shape => {
  const common = {
    ...each('if statusMessage', STRING),
    once: BOOLEAN,
    timeout: shape('a number above 0', (value) => typeof value === 'number' && value > 0),
  };
  const prompt = objectWith({ ...common, ...each('prompt model', STRING) }, ['prompt']);
  const url = shape('a URL', (value) => isString(value) && URL.canParse(value));
  const byType = new Map<unknown, Shape>(
    Object.entries({
      command: objectWith(
        {
          ...common,
          command: STRING,
          args: STRINGS,
          shell: oneOf('bash', 'powershell'),
          ...each('async asyncRewake', BOOLEAN),
        },
        ['command'],
      ),
      prompt,
      agent: prompt,
      http: objectWith({ ...common, url, headers: recordOf(STRING), allowedEnvVars: STRINGS }, ['url']),
      mcp_tool: objectWith({ ...common, ...each('server tool', STRING) }, ['server', 'tool']),
    }),
  );
  const typed = objectWith({ type: oneOf('command', 'prompt', 'agent', 'http', 'mcp_tool') }, ['type']);
  const anyHook: Shape = (hook) => typed(hook) ?? byType.get(valueAt(hook, ['type']))?.(hook);
  const matchers = orNull(listOf(objectWith({ matcher: STRING, hooks: listOf(anyHook) }, ['hooks'])));
  return objectWith(each(GUARD_EVENTS.join(' '), matchers));
});

export const HOOKS: Shape = (hooks) => {
  const inner = Array.isArray(hooks) ? hooks : valueAt(hooks, ['hooks']);
  if (Array.isArray(inner) && inner.some(isObject)) {
    return { path: [], expected: 'an object with a list for each event' };
  }
  return isObject(hooks) ? byEvent()(hooks) : undefined;
};

export function misplacedHook(settings: JsonObject): MistypedKey | undefined {
  return firstMisfit(settings, (key, value) => {
    if (key !== 'hooks' || !isObject(value)) return FREELY_NAMED.includes(key) ? undefined : strayEvent(key, value, 1);
    return firstMisfit(value, (_, inner) => strayEvent('', inner, 2));
  });
}

function strayEvent(key: string, value: unknown, depth: number): MistypedKey | undefined {
  if (GUARD_EVENTS.includes(key)) {
    const isEmpty = value === null || (Array.isArray(value) && value.length === 0);
    return isEmpty ? undefined : { path: [], expected: 'directly under "hooks"' };
  }
  if (typeof value !== 'object' || value === null || depth === DEEPEST_SEARCH) return undefined;
  return firstMisfit(value, (name, inner) => strayEvent(name, inner, depth + 1));
}
