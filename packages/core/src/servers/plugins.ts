import type { Definition } from './definitions.ts';
import { parseEntry, type ParsedEntry } from './entry.ts';
import { objectAt, valueAt } from '../json.ts';
import { isSecretName } from '../secrets/secret-names.ts';
import { withoutMistyped } from '../snapshot/settings-types.ts';
import { keyOf, layersOf, mergedObject, type Layer, type SettingsRecords } from '../snapshot/settings.ts';
import type { Plugin, Snapshot } from '../snapshot/snapshot.ts';
import { mapTexts, replaceReferences, textsOf, variable } from './variables.ts';

const OPTION_REFERENCE = /\$\{user_config\.([\w-]+)\}/g;

export interface PluginVariables {
  /** The plugin's folders, for its servers' environment. */
  readonly env: Readonly<Record<string, string>>;
  /** Secret options by their reference. They stay unexpanded until the server starts. */
  readonly secrets: ReadonlyMap<string, string>;
}

export function enabledPluginIds(records: SettingsRecords): string[] {
  const switches = mergedObject(withoutMistyped(layersOf(records)), 'enabledPlugins');
  return Object.keys(switches).filter((id) => switches[id] === true);
}

/** A plugin's servers, with its folders and its plain options filled in. */
export function pluginDefinitions(plugin: Plugin, { folders }: Snapshot, layers: readonly Layer[]): Definition[] {
  const env = {
    CLAUDE_PLUGIN_ROOT: plugin.root,
    CLAUDE_PLUGIN_DATA: plugin.dataFolder,
    CLAUDE_PROJECT_DIR: folders.cwd,
  };
  const { plain, secrets } = optionsOf(plugin, layers);
  const fill = (text: string): string =>
    replaceReferences(text, (name, _, reference) => variable(env, name) ?? reference).replace(
      OPTION_REFERENCE,
      (reference) => plain.get(reference) ?? reference,
    );
  const parse = (raw: unknown): ParsedEntry => {
    const parsed = parseEntry(raw);
    if (!parsed.entry) return parsed;
    const entry = mapTexts(parsed.entry, fill);
    const unset = textsOf(entry)
      .flatMap(({ text }) => text.match(OPTION_REFERENCE) ?? [])
      .find((reference) => !secrets.has(reference));
    if (unset !== undefined) return { problem: `the plugin option ${unset} is not set` };
    return {
      entry:
        entry.type !== 'stdio' && entry.headersHelper ? { ...entry, headersHelper: fill(entry.headersHelper) } : entry,
    };
  };
  return plugin.serverLists.flatMap((list) =>
    Object.entries(objectAt(list.file.value, list.path)).map(([server, raw]) => ({
      name: `plugin:${plugin.name}:${server}`,
      scope: 'plugin' as const,
      ...keyOf(list, server),
      raw,
      plugin: { env, secrets },
      ...parse(raw),
    })),
  );
}

function optionsOf(
  { id, declaredOptions }: Plugin,
  layers: readonly Layer[],
): Record<'plain' | 'secrets', Map<string, string>> {
  const chosen = mergedObject(layers, 'pluginConfigs', id, 'options');
  const options = { plain: new Map<string, string>(), secrets: new Map<string, string>() };
  for (const key of Object.keys({ ...declaredOptions, ...chosen })) {
    const value = valueAt(chosen, [key]) ?? valueAt(declaredOptions, [key, 'default']);
    if (typeof value !== 'string' && typeof value !== 'number' && typeof value !== 'boolean') continue;
    const isSecret = isSecretName(key) || valueAt(declaredOptions, [key, 'sensitive']) === true;
    options[isSecret ? 'secrets' : 'plain'].set(`\${user_config.${key}}`, String(value));
  }
  return options;
}
