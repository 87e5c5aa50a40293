// Claude Code skips a whole settings file, silently, for one known key of the wrong type. These are the keys for which
// that was observed; it may check more.
import { isObject, isString, objectAt, valueAt, type KeyPath } from '../json.ts';
import { ALL, ENABLED, REJECTED, type Layer } from './settings.ts';
import type { ConfigFile, FileKind } from './snapshot.ts';

export interface MistypedKey {
  readonly path: KeyPath;
  /** As in "must be a string". */
  readonly expected: string;
}

type Expectation = readonly [expected: string, fits: (value: unknown) => boolean, keys: string];

const isStrings = (value: unknown): boolean => Array.isArray(value) && value.every(isString);
const CHECKED_KINDS: readonly FileKind[] = ['user-settings', 'project-settings', 'argument'];
const NEVER_CHECKED = ['effortLevel', 'hooks', 'theme'];
/** Objects whose own keys are checked. */
const STRUCTURED = ['enabledPlugins', 'permissions', 'pluginConfigs', 'sandbox', 'worktree'];
const PERMISSION_MODES = ['default', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions', 'manual'];

const EXPECTATIONS: readonly Expectation[] = [
  ['a list of names', (value) => value === null || isString(value) || isStrings(value), `${ENABLED} ${REJECTED}`],
  [
    'true or false',
    (value) => value === null || typeof value === 'boolean',
    `${ALL} allowManagedMcpServersOnly skipWebFetchPreflight`,
  ],
  [
    'true or false',
    (value) => typeof value === 'boolean',
    'alwaysThinkingEnabled autoMemoryEnabled disableAllHooks fastMode includeCoAuthoredBy includeGitInstructions respectGitignore sandbox.enabled spinnerTipsEnabled verbose',
  ],
  [
    'a string',
    isString,
    '$schema agent apiKeyHelper autoUpdatesChannel awsAuthRefresh awsCredentialExport language model otelHeadersHelper outputStyle plansDirectory',
  ],
  ['a number', (value) => typeof value === 'number', 'cleanupPeriodDays'],
  ['an object', isObject, 'enabledPlugins env permissions pluginConfigs sandbox worktree'],
  ['a list', Array.isArray, 'permissions.allow permissions.ask permissions.deny'],
  ['a list of strings', isStrings, 'availableModels companyAnnouncements permissions.additionalDirectories'],
  ['a permission mode', (value) => isString(value) && PERMISSION_MODES.includes(value), 'permissions.defaultMode'],
  [
    'an object with "type": "command" and a "command"',
    (value) => isObject(value) && value.type === 'command' && isString(value.command),
    'fileSuggestion statusLine',
  ],
];

/** The first key for which Claude Code would skip this user, project, local or `--settings` file. */
export function mistypedKey({ kind, value: settings, exists }: ConfigFile): MistypedKey | undefined {
  if (!exists || !CHECKED_KINDS.includes(kind)) return undefined;
  for (const [expected, fits, keys] of EXPECTATIONS) {
    for (const key of keys.split(' ')) {
      const path = key.split('.');
      const value = valueAt(settings, path);
      if (value !== undefined && !fits(value)) return { path, expected };
    }
  }
  return undefined;
}

/** The keys of a settings file that Claude Code may check in ways that we do not know. */
export function uncheckedKeys({ value: settings }: ConfigFile): string[] {
  const known = new Set([...EXPECTATIONS.flatMap(([, , keys]) => keys.split(' ')), ...NEVER_CHECKED]);
  return Object.keys(settings)
    .flatMap((key) =>
      STRUCTURED.includes(key) ? Object.keys(objectAt(settings, [key])).map((inner) => `${key}.${inner}`) : [key],
    )
    .filter((key) => !known.has(key));
}

/** The layers that may grant or configure something: a mistyped file can only take away. */
export function withoutMistyped(layers: readonly Layer[]): Layer[] {
  return layers.filter(({ file }) => !mistypedKey(file));
}

export function isSkippedByClaudeCode(file: ConfigFile): boolean {
  return Boolean(file.problem ?? file.notStrict ?? mistypedKey(file));
}
