import { describe, expect, test } from '@jest/globals';
import { decide } from '../decide.ts';
import { snapshotOf, type World } from '../testing/world.ts';
import { launchOf } from './launch.ts';

const OWN = { CLAUDECODE: '1', CLAUDE_PROJECT_DIR: '/app' };

function launch(entry: object, world: World, platform: NodeJS.Platform = 'linux') {
  const decision = decide({ ...snapshotOf({ servers: {}, userServers: { a: entry }, ...world }), platform });
  return launchOf(decision.servers[0]!, decision);
}

test("a server inherits the user's settings and not the repository's, and never Claude Code's token", () => {
  const env = { SHELL_ONLY: '1', CLAUDE_CODE_OAUTH_TOKEN: 'token' };
  const world = { env, user: { env: { MINE: 2 } }, project: { env: { NODE_OPTIONS: 'x' } } };
  expect(launch({ command: 'a' }, world)).toHaveProperty('env', { ...OWN, SHELL_ONLY: '1', MINE: '2' });
});

test('CLAUDE_CODE_MCP_ALLOWLIST_ENV leaves a server a safe base and its own env', () => {
  const env = { CLAUDE_CODE_MCP_ALLOWLIST_ENV: '1', PATH: '/bin', KEY: 'k', OTHER: 'o' };
  expect(launch({ command: 'a', env: { GIVEN: '${KEY}' } }, { env })).toHaveProperty('env', {
    ...OWN,
    PATH: '/bin',
    GIVEN: 'k',
  });
});

test('CLAUDE_CODE_SHELL_PREFIX gets the command line as one quoted argument', () => {
  expect(launch({ command: 'a', args: ['b c', '$(d)'] }, { env: { CLAUDE_CODE_SHELL_PREFIX: '/wrap' } })).toMatchObject(
    {
      command: '/wrap',
      args: ["a 'b c' '$(d)'"],
    },
  );
});

test.each([
  ['1', 0],
  ['TRUE', 0],
  ['0', 2],
  ['', 2],
])('with CLAUDE_CODE_SAFE_MODE=%s there are %d servers', (value, amount) => {
  const world = { userServers: { mine: { command: 'mine' } }, env: { CLAUDE_CODE_SAFE_MODE: value } };
  expect(decide(snapshotOf(world)).servers).toHaveLength(amount);
});

describe('variable names', () => {
  const entry = { command: '${SYSTEMROOT}', args: ['${path}'], env: { PATH: 'own' } };
  const env = { SystemRoot: 'C:\\Windows', Path: 'inherited' };

  test('ignore case on Windows, also where one replaces another', () => {
    const launched = launch(entry, { env }, 'win32');
    expect(launched).toMatchObject({ command: 'C:\\Windows', args: ['inherited'] });
    expect(
      Object.entries(launched.type === 'stdio' ? launched.env : {}).filter(([name]) => /^path$/i.test(name)),
    ).toEqual([['PATH', 'own']]);
  });

  test('keep their case elsewhere', () => {
    expect(launch(entry, { env })).toMatchObject({ command: '${SYSTEMROOT}', env: { Path: 'inherited', PATH: 'own' } });
  });

  test("in another case do not get Anthropic's key sent to a server", () => {
    const remote = { type: 'http', url: 'https://host/${anthropic_api_key}' };
    expect(launch(remote, { env: { ANTHROPIC_API_KEY: 'key' } }, 'win32')).toMatchObject({ url: 'https://host/' });
  });
});
