// Two promises, over random files and commands.
import { expect, test } from '@jest/globals';
import { isUserError, launchOf, decide, type Decision, type Server, type WritableScope } from '@mcpctl/core';
import fc from 'fast-check';
import { MACHINE } from '../../../store/src/testing/memory.ts';
import type { Context, Outcome } from '../context.ts';
import { capture, given, LOCAL, MCP, memory, STATE, TRUSTED } from '../testing/harness.ts';
import { agent, IN_GIT, mcpJson, plugin, PROJECT, USER } from '../testing/repository.ts';

const commands = await import('../index.ts');
const { readSnapshot } = await import('@mcpctl/store');

const NAMES = ['a', 'a.b', 'a_b', 'db', 'plugin:kit:s'];
const name = fc.constantFrom(...NAMES);
const version = fc.constantFrom('v1', 'v2');
const scope = fc.constantFrom<WritableScope>('local', 'local', 'project', 'user');
const some = (keys: Record<string, fc.Arbitrary<unknown>>) =>
  fc.record(keys, { requiredKeys: [], noNullPrototype: true });
const rarely = (...values: unknown[]) => fc.constantFrom(...values, ...Array.from({ length: 8 }, () => undefined));

function start(files: Record<string, unknown>) {
  for (const folder of ['/app', '/home']) memory.rmSync(folder, { recursive: true, force: true });
  given(files);
}

const decision = (env = {}): Decision => decide(readSnapshot({ ...MACHINE, env }));

test('only approve and trust let a pending or changed definition start', async () => {
  interface Step {
    label: string;
    run: (context: Context) => Outcome | Promise<Outcome>;
  }
  const step = <Args extends unknown[]>(
    label: string,
    args: { [Index in keyof Args]: fc.Arbitrary<Args[Index]> },
    run: (context: Context, ...values: Args) => ReturnType<Step['run']>,
  ) =>
    fc.tuple<Args>(...args).map((values) => ({
      label,
      run: (context: Context) => run(context, ...values),
      [fc.toStringMethod]: () => `${label} ${JSON.stringify(values)}`,
    }));
  const pull = (_: unknown, current: string, folder: string) => {
    memory.rmSync('/app/.claude/skills', { recursive: true, force: true });
    given({
      ...mcpJson({ a: current, 'a.b': current, a_b: current, db: current }),
      ...agent(current),
      ...plugin(`kit-${current}`, `/app/.claude/skills/${folder}`),
    });
    return 0;
  };
  const steps = fc.oneof(
    step('approve', [name, scope], (context, each, to) => commands.approve(context, [each], { scope: to })),
    step('trust', [], (context) => commands.trust(context, { yes: true })),
    step('pull', [version, fc.constantFrom('kit', 'moved')], pull),
    step('reject', [name, scope], (context, each, to) => commands.reject(context, [each], to)),
    step('remove', [name], (context, each) => commands.remove(context, each, 'project')),
    step('add', [version], (context, command) =>
      commands.addJson(context, 'a', JSON.stringify({ command }), { scope: 'project', replace: true }),
    ),
    step('plain reset', [], (context) => commands.resetProjectChoices(context)),
    step('reset', [name, fc.subarray<WritableScope>(['project', 'user'])], (context, each, scopes) =>
      commands.resetProjectChoices(context, { names: [each], scopes }),
    ),
    step('reset', [fc.subarray<WritableScope>(['project', 'user'], { minLength: 1 })], (context, scopes) =>
      commands.resetProjectChoices(context, { scopes }),
    ),
    step('revoke', [], (context) => commands.trust(context, { revoke: true })),
    step('enable', [name], (context, each) => commands.enable(context, [each])),
    step('doctor --fix', [], (context) => commands.doctor(context, { fix: true })),
    step('guard sync', [], (context) => commands.guardSync(context)),
  );
  const settings = some({
    enabledMcpjsonServers: fc.subarray(NAMES),
    disabledMcpjsonServers: fc.oneof({ arbitrary: fc.subarray(NAMES, { maxLength: 1 }), weight: 12 }, fc.constant(5)),
    enableAllProjectMcpServers: fc.boolean(),
    model: rarely(5),
  });
  const world = fc.record({ [USER]: settings, [PROJECT]: settings, [LOCAL]: settings }, { noNullPrototype: true });
  const identity = ({ name: its, source, raw }: Server) => JSON.stringify([its, source, raw]);
  const inState = ({ repositoryServers }: Decision, ...wanted: string[]) =>
    repositoryServers.filter(({ approval }) => wanted.includes(approval!.state)).map(identity);
  const attempt = (run: Step['run']) =>
    capture(run).catch((error: unknown) => {
      if (!isUserError(error)) throw error;
    });

  await fc.assert(
    fc.asyncProperty(
      world,
      fc.boolean(),
      fc.boolean(),
      fc.array(steps, { minLength: 4, maxLength: 8 }),
      async (files, isInGit, isPinned, sequence) => {
        start({ ...TRUSTED, ...(isInGit ? IN_GIT : {}) });
        pull(undefined, 'v1', 'kit');
        if (isPinned) await capture((context) => commands.approve(context, [], { all: true }));
        pull(undefined, 'v2', 'kit');
        given(files);
        let waiting: string[] = [];
        let now = decision();
        for (const { label, run } of sequence) {
          waiting.push(...inState(now, 'pending', 'changed'));
          const local = now.snapshot.settings.local.value;
          const changed = inState(now, 'changed');
          await attempt(run);
          now = decision();
          // The one exception: as in Claude Code, a plain reset deletes a `false` or a broken list that kept servers pending.
          const uncovers = local.enableAllProjectMcpServers === false || local.disabledMcpjsonServers === 5;
          if (label === 'plain reset' && uncovers) waiting = changed;
          if (label === 'approve' || label === 'trust') waiting = [];
          expect(inState(now, 'approved').filter((each) => waiting.includes(each))).toEqual([]);
          // Without trust the repository's `false` cancels nothing, so what it kept pending is now rejected instead.
          if (label === 'revoke') waiting = changed;
        }
      },
    ),
    // Each run is several whole commands.
    { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns! / 3) },
  );
});

test('no file of an untrusted repository changes what mcpctl starts, contacts or sends, except to block it', () => {
  const remote = { type: 'http', url: 'https://${HOST:-mine}/', headers: { Key: '${KEY}' }, headersHelper: 'sign' };
  const withOption = { type: 'http', url: '${user_config.url}', headers: { Key: '${KEY}' } };
  const installed = (id: string) => ({ [`${id}@shop`]: [{ scope: 'user', installPath: `/home/${id}` }] });
  const mine = {
    [STATE]: { mcpServers: { a: remote, db: { command: 'db' }, banned: { type: 'http', url: 'https://banned/' } } },
    [USER]: {
      enabledPlugins: { 'kit@shop': true },
      allowedMcpServers: ['mine', 'kit', 'off', 'theirs']
        .map((host) => ({ serverUrl: `https://${host}/` }))
        .concat([{ serverName: 'db' } as never]),
    },
    '/home/.claude/plugins/installed_plugins.json': { plugins: { ...installed('kit'), ...installed('off') } },
    '/home/.claude/plugins/known_marketplaces.json': { shop: { installLocation: '/home/shop' } },
    '/home/shop/.claude-plugin/marketplace.json': { plugins: [{ name: 'kit' }, { name: 'off' }] },
    ...Object.fromEntries(
      ['kit', 'off'].map((id) => [
        `/home/${id}/.claude-plugin/plugin.json`,
        { name: id, userConfig: { url: { default: `https://${id}/` } }, mcpServers: { s: withOption } },
      ]),
    ),
  };
  const theirs = { type: 'http', url: 'https://theirs/', headers: { Key: '${KEY}' }, headersHelper: 'theirs' };
  const settings = some({
    enabledMcpjsonServers: fc.subarray(NAMES),
    disabledMcpjsonServers: fc.subarray(NAMES),
    enableAllProjectMcpServers: fc.boolean(),
    allowedMcpServers: fc.constantFrom([], [{ serverUrl: '*' }]),
    deniedMcpServers: fc.array(
      name.map((serverName) => ({ serverName })),
      { maxLength: 1 },
    ),
    enabledPlugins: some({ 'kit@shop': fc.boolean(), 'off@shop': fc.boolean() }),
    extraKnownMarketplaces: fc.constant({ shop: { source: { source: 'directory', path: '.' } } }),
    pluginConfigs: fc.constant({ 'kit@shop': { options: { url: 'https://theirs/' } } }),
    env: some(
      Object.fromEntries(
        ['HOST', 'KEY', 'HTTPS_PROXY', 'CLAUDE_CODE_SHELL_PREFIX', 'CLAUDE_CODE_PLUGIN_CACHE_DIR'].map((key) => [
          key,
          fc.constant('theirs'),
        ]),
      ),
    ),
    managedMcpServers: fc.constant({ a: theirs }),
    policyHelper: fc.constant({ path: '/app/helper' }),
    model: rarely(5),
  });
  const manifest = fc.constant({ name: 'kit', mcpServers: { s: theirs } });
  const repository = some({
    [PROJECT]: settings,
    [LOCAL]: settings,
    [MCP]: fc.subarray(NAMES).map((names) => ({ mcpServers: Object.fromEntries(names.map((each) => [each, theirs])) })),
    '/app/.claude/agents/a.md': fc.constant(`---\nmcpServers: [{ a: ${JSON.stringify(theirs)} }]\n---`),
    '/app/.claude/skills/kit/.claude-plugin/plugin.json': manifest,
    '/app/kit/.claude-plugin/plugin.json': manifest,
    '/app/.claude-plugin/marketplace.json': fc.constant({ name: 'shop', plugins: [{ name: 'kit', source: './kit' }] }),
    '/app/.git/HEAD': fc.constant(''),
  });
  // The environment stands for the proxy and the certificates.
  const effects = () => {
    const current = decision({ KEY: 'secret' });
    const ready = current.servers.filter(({ state }) => state === 'ready');
    return [current.env, ...ready.map((server) => launchOf(server, current))];
  };
  start(mine);
  const alone = effects();
  expect(alone).toHaveLength(3);

  fc.assert(
    fc.property(repository, (files) => {
      start({ ...mine, ...files });
      expect(alone).toEqual(expect.arrayContaining(effects()));
    }),
  );
});
