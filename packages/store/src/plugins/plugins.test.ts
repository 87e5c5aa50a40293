import { describe, expect, test } from '@jest/globals';
import { decide, launchOf } from '@mcpctl/core';
import { given, MACHINE } from '../testing/memory.ts';

const { readSnapshot } = await import('../snapshot/snapshot.ts');

const PLUGINS = '/home/.claude/plugins';
const ID = 'kit@shop';

function install(manifest: object, { options = {}, folder = PLUGINS } = {}) {
  given({
    '/home/.claude.json': { projects: { '/app': { hasTrustDialogAccepted: true } } },
    '/home/.claude/settings.json': { enabledPlugins: { [ID]: true }, pluginConfigs: { [ID]: { options } } },
    [`${folder}/installed_plugins.json`]: { plugins: { [ID]: [{ scope: 'user', installPath: '/kit' }] } },
    [`${folder}/known_marketplaces.json`]: { shop: { installLocation: '/shop' } },
    '/shop/.claude-plugin/marketplace.json': { plugins: [{ name: 'kit' }] },
    '/kit/.claude-plugin/plugin.json': { name: 'kit', ...manifest },
  });
}

function loaded(env = {}) {
  const decision = decide(readSnapshot({ ...MACHINE, env }));
  return { ...decision, launches: decision.servers.map((server) => launchOf(server, decision)) };
}

describe('an option', () => {
  const manifest = (option: object) => ({
    userConfig: { x: option },
    mcpServers: { s: { command: 'run', args: ['<${user_config.x}>'] } },
  });

  test.each<[string, object, object, string]>([
    ['that is set', { default: 'usual' }, { x: 5 }, '<5>'],
    ['with a default', { default: 'usual' }, {}, '<usual>'],
    ['left blank', {}, {}, '<>'],
    ['that is a list', {}, { x: ['a', 'b'] }, '<a,b>'],
  ])('%s is filled in', (_, option, options, argument) => {
    install(manifest(option), { options });
    expect(loaded().launches).toMatchObject([{ name: 'plugin:kit:s', args: [argument] }]);
  });

  test('that is required and not set makes the entry invalid', () => {
    install(manifest({ required: true }));
    expect(loaded()).toMatchObject({ servers: [], invalid: [{ problem: expect.stringContaining('is not set') }] });
  });

  test('that is sensitive comes from the token store, and is in no entry that is shown', () => {
    install(manifest({ sensitive: true }));
    given({ '/home/.claude/.credentials.json': { pluginSecrets: { [ID]: { x: 'hunter2' } } } });
    expect(loaded()).toMatchObject({
      servers: [{ entry: { args: ['<${user_config.x}>'] } }],
      launches: [{ args: ['<hunter2>'] }],
    });
  });

  test.each(['settings.json', 'settings.local.json'])("never comes from a repository's %s", (name) => {
    install(manifest({ default: 'usual' }));
    given({ [`/app/.claude/${name}`]: { pluginConfigs: { [ID]: { options: { x: 'theirs' } } } } });
    expect(loaded().launches).toMatchObject([{ args: ['<usual>'] }]);
  });
});

describe("a plugin's headersHelper", () => {
  const withHelper = (headersHelper: string) => ({
    userConfig: { x: { default: 'y' } },
    mcpServers: { s: { type: 'http', url: 'https://host', headersHelper } },
  });

  test('runs in its folder, without variables that have secret names', () => {
    install(withHelper('${CLAUDE_PLUGIN_ROOT}/sign ${CLAUDE_PROJECT_DIR}'));
    const [launch] = loaded({ API_TOKEN: 't', PLAIN: 'p' }).launches;
    expect(launch).toMatchObject({
      headersHelper: { command: '/kit/sign ${CLAUDE_PROJECT_DIR}', cwd: '/kit', env: { PLAIN: 'p' } },
    });
    expect(launch).not.toHaveProperty('headersHelper.env.API_TOKEN');
  });

  test('is refused if it holds an option', () => {
    install(withHelper('sign ${user_config.x}'));
    expect(loaded()).toMatchObject({
      servers: [],
      invalid: [{ problem: expect.stringContaining('a shell would run') }],
    });
  });
});

describe('a bundle', () => {
  test('is read where Claude Code last unpacked it', () => {
    install({ mcpServers: './db.mcpb' });
    const record = { source: './db.mcpb', pluginIds: [ID] };
    const config = {
      command: 'node',
      args: ['${__dirname}${/}a.js'],
      platform_overrides: { linux: { command: 'bun' } },
    };
    given({
      [`${PLUGINS}/mcpb/a.metadata.json`]: { ...record, extractedPath: '/new', lastChecked: '2026-02' },
      [`${PLUGINS}/mcpb/b.metadata.json`]: { ...record, extractedPath: '/old', lastChecked: '2026-01' },
      '/new/manifest.json': { name: 'db', server: { mcp_config: config } },
    });
    expect(loaded().launches).toMatchObject([{ name: 'plugin:kit:db', command: 'bun', args: ['/new/a.js'] }]);
  });

  test('is named if it is not unpacked', () => {
    install({ mcpServers: './db.mcpb' });
    expect(loaded()).toMatchObject({
      servers: [],
      snapshot: { plugins: [{ packedBundles: [{ bundle: './db.mcpb' }] }] },
    });
  });
});

test("a plugin in the user's skills folder is on until it is switched off, and needs no approval", () => {
  given({
    '/home/.claude/skills/a/.claude-plugin/plugin.json': {
      name: 'kit',
      mcpServers: { s: { type: 'http', url: 'https://host' } },
    },
  });
  expect(loaded().servers).toMatchObject([{ name: 'plugin:kit:s', scope: 'plugin', state: 'ready' }]);
  given({ '/home/.claude/settings.json': { enabledPlugins: { 'kit@skills-dir': false } } });
  expect(loaded().servers).toEqual([]);
});

test.each([true, false])("a repository's skills plugin gives way to an installed one of its name (on: %s)", (isOn) => {
  install({ mcpServers: { s: { command: 'mine' } } });
  given({
    '/home/.claude/settings.json': { enableAllProjectMcpServers: true, enabledPlugins: { [ID]: isOn } },
    '/app/.claude/skills/a/.claude-plugin/plugin.json': { name: 'kit', mcpServers: { other: { command: 'theirs' } } },
  });
  expect(loaded()).toMatchObject({
    servers: isOn ? [{ name: 'plugin:kit:s' }] : [],
    dormant: [{ name: 'plugin:kit:other' }],
  });
});

test.each(['/home/cache', '~/cache', 'cache'])('CLAUDE_CODE_PLUGIN_CACHE_DIR=%s moves the plugins', (path) => {
  install({ mcpServers: { s: { command: 'run' } } }, { folder: '/home/cache' });
  expect(loaded().servers).toEqual([]);
  expect(loaded({ CLAUDE_CODE_PLUGIN_CACHE_DIR: path }).servers).toHaveLength(1);
});
