import { expect, test } from '@jest/globals';
import { snapshotOf, type World } from '../testing/world.ts';
import { layersOf } from './layers.ts';
import { KEY_SUPPLIERS, type SettingKey } from './settings.ts';

const ALL = ['user', 'project', 'local', 'flag', 'managed'];
const NOT_THE_REPOSITORY = ['user', 'flag', 'managed'];

/** A value, and the sources that may supply it without and with trust. The type asks for a row for each new key. */
const EXPECTED: Record<SettingKey, [unknown, string[], string[]]> = {
  disabledMcpjsonServers: [['a'], ALL, ALL],
  deniedMcpServers: [[{ serverName: 'a' }], ALL, ALL],
  extraKnownMarketplaces: [{}, ALL, ALL],
  disableAllHooks: [true, ALL, ALL],
  enabledMcpjsonServers: [['a'], NOT_THE_REPOSITORY, ALL],
  enableAllProjectMcpServers: [true, NOT_THE_REPOSITORY, ALL],
  allowedMcpServers: [[{ serverName: 'a' }], NOT_THE_REPOSITORY, ALL],
  enabledPlugins: [{ 'kit@shop': true }, NOT_THE_REPOSITORY, ALL],
  env: [{ A: 'b' }, NOT_THE_REPOSITORY, NOT_THE_REPOSITORY],
  pluginConfigs: [{ 'kit@shop': { options: { url: 'x' } } }, NOT_THE_REPOSITORY, NOT_THE_REPOSITORY],
  managedMcpServers: [{}, ['managed'], ['managed']],
  allowManagedMcpServersOnly: [true, ['managed'], ['managed']],
  strictPluginOnlyCustomization: [true, ['managed'], ['managed']],
};

function suppliers(key: SettingKey, settings: object, world: World) {
  return layersOf(snapshotOf({ ...Object.fromEntries(ALL.map((source) => [source, settings])), ...world }))
    .filter(({ values }) => values[key] !== undefined)
    .map(({ source }) => source);
}

test.each(Object.keys(KEY_SUPPLIERS) as SettingKey[])('who may supply %s', (key) => {
  const [value, ...expected] = EXPECTED[key];
  expect([false, true].map((trusted) => suppliers(key, { [key]: value }, { trusted }))).toEqual(expected);
});

test("the user's own local settings approve without trust, but never steer a plugin", () => {
  const world = { trusted: false, localSettingsAreOwn: true };
  expect(suppliers('enabledMcpjsonServers', { enabledMcpjsonServers: ['a'] }, world)).toContain('local');
  expect(suppliers('pluginConfigs', { pluginConfigs: {} }, world)).toEqual(NOT_THE_REPOSITORY);
});

test('an untrusted repository can switch a plugin off, and not on', () => {
  const layers = layersOf(snapshotOf({ trusted: false, project: { enabledPlugins: { on: true, off: false } } }));
  expect(layers.find(({ source }) => source === 'project')?.values).toEqual({ enabledPlugins: { off: false } });
});

test('a file with a mistyped key still takes away, and grants nothing', () => {
  const takes = { disabledMcpjsonServers: ['a'], allowedMcpServers: [] };
  const user = { model: 5, ...takes, enabledMcpjsonServers: ['b'], env: { A: 'b' } };
  expect(layersOf(snapshotOf({ user }))[0]?.values).toEqual(takes);
});
