// Claude Code skips a whole settings file, silently, for one known key with a value that it refuses. These are the keys
// for which that was observed; it may check more.
import { isObject, isString, type JsonObject } from '../json.ts';
import { remembered } from '../remembered.ts';
import { HOOKS, misplacedHook } from './hook-types.ts';
import { ALL, ENABLED, REJECTED } from './settings.ts';
import {
  BOOLEAN,
  each,
  isStrings,
  NUMBER,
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
import type { ConfigFile, FileKind } from './snapshot.ts';

const CHECKED_KINDS: readonly FileKind[] = ['user-settings', 'project-settings', 'argument'];

const NAMES = shape('a list of names', (value) => isString(value) || isStrings(value));
const COMMAND = { type: oneOf('command'), command: STRING };
const ATTRIBUTION = objectWith(each('commit pr', STRING));
const PLUGIN_SWITCH = shape('true or false', (value) => typeof value === 'boolean' || isStrings(value));
const PLUGIN_OPTION = shape(
  'a string, a number, true, false or a list of strings',
  (value) => typeof value !== 'object' || isStrings(value),
);

const PERMISSIONS: Readonly<Record<string, Shape>> = {
  ...each('allow ask deny', shape('a list', Array.isArray)),
  additionalDirectories: STRINGS,
  defaultMode: oneOf('default', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions', 'manual'),
  disableBypassPermissionsMode: oneOf('disable'),
};

const SETTINGS: Readonly<Record<string, Shape>> = {
  ...each(`${ENABLED} ${REJECTED} forceLoginOrgUUID`, NAMES),
  ...each(
    `${ALL} allowManagedHooksOnly allowManagedMcpServersOnly skipDangerousModePermissionPrompt skipWebFetchPreflight`,
    orNull(BOOLEAN),
  ),
  ...each(
    'alwaysThinkingEnabled autoCompactEnabled autoMemoryEnabled disableAllHooks fastMode includeCoAuthoredBy includeGitInstructions prefersReducedMotion promptSuggestionEnabled respectGitignore showThinkingSummaries showTurnDuration spinnerTipsEnabled syntaxHighlightingDisabled terminalProgressBarEnabled verbose voiceEnabled',
    BOOLEAN,
  ),
  ...each(
    '$schema agent apiKeyHelper autoMemoryDirectory awsAuthRefresh awsCredentialExport gcpAuthRefresh language minimumVersion model otelHeadersHelper outputStyle plansDirectory',
    STRING,
  ),
  ...each('allowedHttpHookUrls availableModels claudeMdExcludes companyAnnouncements fallbackModel', STRINGS),
  ...each('autoMode env', shape('an object', isObject)),
  attribution: (value) => (typeof value === 'boolean' ? undefined : ATTRIBUTION(value)),
  autoUpdatesChannel: oneOf('latest', 'stable', 'rc'),
  cleanupPeriodDays: shape('a whole number above 0', (value) => Number.isSafeInteger(value) && Number(value) > 0),
  defaultShell: oneOf('bash', 'powershell'),
  disableAutoMode: oneOf('disable'),
  enabledPlugins: recordOf(PLUGIN_SWITCH),
  feedbackSurveyRate: shape('a number from 0 to 1', (value) => typeof value === 'number' && value >= 0 && value <= 1),
  fileSuggestion: objectWith(COMMAND, ['type', 'command']),
  hooks: HOOKS,
  modelOverrides: recordOf(STRING),
  permissions: objectWith(PERMISSIONS),
  pluginConfigs: recordOf(objectWith({ options: recordOf(PLUGIN_OPTION) })),
  sandbox: objectWith({
    ...each('allowUnsandboxedCommands autoAllowBashIfSandboxed enabled failIfUnavailable', BOOLEAN),
    excludedCommands: STRINGS,
    filesystem: objectWith(each('allowRead allowWrite denyRead denyWrite', STRINGS)),
    network: objectWith({
      ...each('allowAllUnixSockets allowLocalBinding', BOOLEAN),
      ...each('allowedDomains allowUnixSockets deniedDomains', STRINGS),
      httpProxyPort: NUMBER,
    }),
  }),
  spinnerVerbs: objectWith({ mode: oneOf('append', 'replace'), verbs: STRINGS }, ['mode', 'verbs']),
  statusLine: objectWith({ ...COMMAND, padding: NUMBER }, ['type', 'command']),
  tui: oneOf('default', 'fullscreen'),
  worktree: objectWith({ ...each('sparsePaths symlinkDirectories', STRINGS), baseRef: oneOf('fresh', 'head') }),
};
const FILE = objectWith(SETTINGS);

/** One command asks about the same file for each of its servers. */
const mistypedIn = /* @__PURE__ */ remembered((settings: JsonObject) => FILE(settings) ?? misplacedHook(settings));

/** The first key for which Claude Code would skip this user, project, local or `--settings` file. */
export function mistypedKey({ kind, value: settings, exists }: ConfigFile): MistypedKey | undefined {
  return exists && CHECKED_KINDS.includes(kind) ? mistypedIn(settings) : undefined;
}

export function isSkippedByClaudeCode(file: ConfigFile): boolean {
  return Boolean(file.problem ?? file.notStrict ?? mistypedKey(file));
}
