// The keys of a repository's settings that decide what runs, and the commands in them.
import { repositoryCommands } from '../approval/repository-commands.ts';
import { arrayAt, isObject, objectAt, valueAt } from '../json.ts';
import { namedPaths } from '../pins/named-paths.ts';
import { maskCode } from '../secrets/masking.ts';
import { ALL, ALLOWED, DENIED, ENABLED, REJECTED } from '../snapshot/settings.ts';
import type { ConfigFile, Snapshot } from '../snapshot/snapshot.ts';
import { jsonField, type ComparedField, type Item } from './item.ts';
import { ownSettings, variablesOf } from './own-part.ts';

/** These keep things from running, so it matters when Claude Code stops reading their file. */
export const LIMITING_KEYS = [REJECTED, DENIED, ALLOWED, 'disableAllHooks', 'allowedHttpHookUrls'];
const KEYS = [ENABLED, ALL, ...LIMITING_KEYS, 'enabledPlugins', 'extraKnownMarketplaces', 'agent', 'env'];
const HOOK = / hook$/;

export function settingsItems(snapshot: Snapshot): Item[] {
  return ownSettings(snapshot).flatMap((file) => [...keyItems(file), ...commandItems(file, snapshot)]);
}

function keyItems(file: ConfigFile): Item[] {
  return KEYS.filter((key) => file.value[key] !== undefined).map((key) => ({
    kind: 'setting',
    name: key,
    place: { file, path: [key] },
    fields: keyFields(key, file.value[key]),
    paths: [],
  }));
}

/** One for each member of a list or an object, so that only those that differ are shown. */
function keyFields(key: string, value: unknown): ComparedField[] {
  if (Array.isArray(value) && value.length > 0) return value.map((each) => jsonField('Item', '', key, each));
  if (!isObject(value) || Object.keys(value).length === 0) return [jsonField('Value', '', key, value)];
  return Object.entries(value).map(([name, each]) =>
    key === 'env' ? jsonField('Variable', `${name}=`, name, each) : jsonField('Key', `${name}: `, name, each),
  );
}

/** One for each event that has hooks, and one for each other key that holds a command. */
function commandItems(file: ConfigFile, snapshot: Snapshot): Item[] {
  const { settings } = snapshot;
  const alone = { ...settings, project: file, nearLocal: undefined, local: { ...settings.local, value: {} } };
  const byLabel = new Map<string, string[]>();
  for (const { label, value } of repositoryCommands({ ...snapshot, settings: alone })) {
    byLabel.set(label, byLabel.get(label) ?? []);
    byLabel.get(label)?.push(value);
  }
  const env = variablesOf(snapshot);
  return [...byLabel].map(([name, commands]) => {
    const place = { file, path: HOOK.test(name) ? ['hooks', name.replace(HOOK, '')] : name.split('.') };
    const pathsIn = (command: string): string[] => {
      const entry = { type: 'stdio', command, args: [], env: {} } as const;
      return namedPaths({ ...place, name, scope: 'project', raw: entry, entry }, { snapshot, env }, env);
    };
    return {
      kind: 'command',
      name,
      place,
      fields: [
        ...commands.map((command) => ({ label: 'Runs', value: maskCode(command), exact: command })),
        ...(HOOK.test(name) ? arrayAt(file.value, place.path).flatMap(hookOptions) : []),
      ],
      paths: commands.flatMap(pathsIn),
    };
  });
}

/** What else a hook says, such as when it runs and which headers it sends. */
function hookOptions(group: unknown): ComparedField[] {
  return arrayAt(group, ['hooks']).flatMap((hook) => {
    const { type: _type, command: _command, url: _url, ...rest } = objectAt(hook, []);
    const matcher = valueAt(group, ['matcher']);
    const options = matcher ? { ...rest, matcher } : rest;
    if (Object.keys(options).length === 0) return [];
    // Options that move to another hook of the same event are a change too.
    return [{ ...jsonField('With', '', '', options), exact: jsonField('', '', '', [matcher ?? '', hook]).exact }];
  });
}
