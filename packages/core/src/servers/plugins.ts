// Which plugins are on, and the servers that each defines.
import { isString, objectAt, valueAt, type JsonObject } from '../json.ts';
import { isSecretName } from '../secrets/secret-names.ts';
import { keyOf, mergedObject, type Layer } from '../snapshot/settings.ts';
import type { Plugin, Snapshot } from '../snapshot/snapshot.ts';
import type { Definition } from './definitions.ts';
import { parseEntry, type ParsedEntry } from './entry.ts';
import { pluginServerName } from './names.ts';
import { isFromRepository } from './scopes.ts';
import { mapTexts, replaceReferences, textsOf, variable } from './variables.ts';

const OPTION_REFERENCE = /\$\{user_config\.([\w-]+)\}/g;

export interface PluginVariables {
  /** The plugin's folders, for its servers' environment. */
  readonly env: Readonly<Record<string, string>>;
  /** Secret options by their reference. They stay unexpanded until the server starts. */
  readonly secrets: ReadonlyMap<string, string>;
  readonly declaredOptions: JsonObject;
}

/** The plugins that are on, or will be once the folder is trusted. */
export function mentionedPluginIds(layers: readonly Layer[]): string[] {
  const switches = layers.flatMap(({ values, ignored }) => [values, ignored?.values ?? {}]);
  const entries = switches.flatMap(({ enabledPlugins }) => Object.entries(objectAt(enabledPlugins, [])));
  return [...new Set(entries.flatMap(([id, isOn]) => (isOn === true ? [id] : [])))];
}

export function isEnabled(plugin: Plugin, layers: readonly Layer[]): boolean {
  if (plugin.isHidden) return false;
  // A repository's own plugin waits for trust and approval anyway, and people should see it before they give either.
  const switches = layers.map(({ values, ignored }) =>
    isFromRepository(plugin) ? (ignored?.values.enabledPlugins ?? values.enabledPlugins) : values.enabledPlugins,
  );
  const value = switches.map((each) => valueAt(each, [plugin.id])).findLast((each) => each !== undefined);
  return (value ?? plugin.isOnByDefault) === true;
}

/** A plugin's servers, with its folders and its plain options filled in. */
export function pluginDefinitions(plugin: Plugin, { folders }: Snapshot, layers: readonly Layer[]): Definition[] {
  const { scope, source, declaredOptions } = plugin;
  const ownFolders = { CLAUDE_PLUGIN_ROOT: plugin.root, CLAUDE_PLUGIN_DATA: plugin.dataFolder };
  const env = { ...ownFolders, CLAUDE_PROJECT_DIR: folders.cwd };
  const { plain, secrets } = optionsOf(plugin, layers);
  const withFolders = (text: string, known: Readonly<Record<string, string>>): string =>
    replaceReferences(text, (name, _, reference) => variable(known, name) ?? reference);
  const parse = (raw: unknown): ParsedEntry => {
    const parsed = parseEntry(raw);
    if (!parsed.entry) return parsed;
    const entry = mapTexts(parsed.entry, (text) =>
      withFolders(text, env).replace(OPTION_REFERENCE, (reference) => plain.get(reference) ?? reference),
    );
    const unset = textsOf(entry)
      .flatMap(({ text }) => text.match(OPTION_REFERENCE) ?? [])
      .find((reference) => !secrets.has(reference));
    if (unset !== undefined) return { problem: `the plugin option ${unset} is not set` };
    if (entry.type === 'stdio' || !entry.headersHelper) return { entry };
    if (entry.headersHelper.includes('${user_config.')) {
      return { problem: '"headersHelper" uses a plugin option, whose value a shell would run' };
    }
    // A repository may choose the name of its folder, so that one reaches the shell only as a variable.
    return { entry: { ...entry, headersHelper: withFolders(entry.headersHelper, ownFolders) } };
  };
  return plugin.serverLists.flatMap((list) =>
    Object.entries(objectAt(list.file.value, list.path)).map(([server, raw]) => ({
      name: pluginServerName(plugin.name, server),
      scope,
      source,
      ...keyOf(list, server),
      raw,
      plugin: { env, secrets, declaredOptions },
      ...parse(raw),
    })),
  );
}

function optionsOf(
  { id, declaredOptions, storedSecrets }: Plugin,
  layers: readonly Layer[],
): Record<'plain' | 'secrets', Map<string, string>> {
  const chosen = { ...mergedObject(layers, 'pluginConfigs', id, 'options'), ...storedSecrets };
  const options = { plain: new Map<string, string>(), secrets: new Map<string, string>() };
  for (const key of Object.keys({ ...declaredOptions, ...chosen })) {
    const declared = objectAt(declaredOptions, [key]);
    const value = valueAt(chosen, [key]) ?? declared.default ?? (declared.required === true ? undefined : '');
    const parts = [value].flat();
    if (!parts.every((part) => isString(part) || typeof part === 'number' || typeof part === 'boolean')) continue;
    const isSecret = isSecretName(key) || declared.sensitive === true || Object.hasOwn(storedSecrets, key);
    const text = parts.join(',');
    options[isSecret && text !== '' ? 'secrets' : 'plain'].set(`\${user_config.${key}}`, text);
  }
  return options;
}
