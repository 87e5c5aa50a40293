// The agents, skills plugins and marketplaces that a repository brings.
import { describe, expect, test } from '@jest/globals';
import { decide, gatePolicy } from '@mcpctl/core';
import { given, MACHINE, memory } from '../testing/memory.ts';

const { MOST_ENTRIES } = await import('./bounds.ts');
const { readSnapshot } = await import('../snapshot/snapshot.ts');

const AGENT = '/app/.claude/agents/a.md';
const agent = (name: string) => `---\nname: a\nmcpServers:\n  - github\n  - ${name}:\n      command: run\n---\nText`;
const plugin = (root: string) => ({
  [`${root}/.claude-plugin/plugin.json`]: { name: 'kit' },
  [`${root}/.mcp.json`]: { s: { command: root } },
});

function read(cwd = '/app') {
  given({ '/app/.git/HEAD': '' });
  const decision = decide(readSnapshot({ ...MACHINE, cwd }));
  return {
    decision,
    servers: decision.repositoryServers.map(({ name, scope, source }) => `${name} ${scope} ${source}`),
    broken: decision.snapshot.brokenSources.map(
      ({ path, problem }) => `${path}:${problem?.line ?? ''} ${problem?.cause}`,
    ),
    isOpaque: gatePolicy(decision).opaque.length > 0,
  };
}

describe('agents', () => {
  test('are read at any depth, from the working folder up to the checkout', () => {
    given({
      '/app/.claude/agents/team/deep.md': agent('top'),
      '/app/sub/.claude/agents/a.md': agent('near'),
      '/app/sub/.claude/agents/a.txt': agent('text'),
      '/.claude/agents/a.md': agent('outside'),
      '/home/.claude/agents/a.md': agent('mine'),
    });
    expect(read('/app/sub').servers).toEqual([
      'near agent sub/.claude/agents/a.md',
      'top agent .claude/agents/team/deep.md',
    ]);
  });

  test.each([
    ['LF', agent('db')],
    ['a byte order mark and CRLF', `\uFEFF${agent('db').replaceAll('\n', '\r\n')}`],
    [
      'brackets over several lines',
      agent('db').replace('command: run', 'command: run\n      args: [\n        a,\n      ]'),
    ],
    ['an escape in the key', agent('db').replace('mcpServers', '"mcp\\x53ervers"')],
  ])('give a server and its line with %s', (_, text) => {
    given({ [AGENT]: text });
    expect(read().decision.servers).toMatchObject([
      { name: 'db', line: 5, state: 'pending', entry: { command: 'run' } },
    ]);
  });

  test.each([
    ['description: a: b\nmcpServers: []', ':2 has front matter that is not valid YAML'],
    ['mcpServers: []\nmcpServers: []', ':3 has front matter that is not valid YAML'],
    ['mcpServers: []\nnote: a --- b', ':3 has "---" inside'],
    ['description: "a\nmcpServers: [db: {command: x}]\n#"', ':3 has front matter that is not valid YAML'],
    ['mcpServers: &a [*a]', ':2 has front matter that refers to itself'],
    ['name: a\n...\nmcpServers: []', ':2 has front matter that is not valid YAML: expected a single document'],
  ])('with the front matter %j are named with the line, and close the gate', (yaml, problem) => {
    given({ [AGENT]: `---\n${yaml}\n---\n` });
    expect(read()).toMatchObject({ servers: [], broken: [expect.stringContaining(AGENT + problem)], isOpaque: true });
  });

  test('give servers that are merged in, and the line of each of two with one name', () => {
    const twice = '    - db: { command: a }\n    - db: { command: b }';
    given({ [AGENT]: `---\nhooks: { db: 1 }\nmcpServers:\n${twice}\n    - <<: { more: { command: c } }\n---\n` });
    expect(read().decision.snapshot.agentServers).toMatchObject([
      { name: 'db', line: 4 },
      { name: 'db', line: 5 },
      { name: 'more', raw: { command: 'c' } },
    ]);
  });

  test('are refused if aliases of aliases stand for too much', () => {
    const doubled = Array.from({ length: 40 }, (_, n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}]\n`);
    given({ [AGENT]: `---\nk0: &k0 x\n${doubled.join('')}mcpServers: *k40\n---\n` });
    expect(read()).toMatchObject({ broken: [expect.stringContaining('repeats too much')], isOpaque: true });
  });

  test('do not have their text quoted in an error', () => {
    given({ [AGENT]: '---\nmcpServers: *hunter2\n---\n' });
    expect(read().broken).toEqual([`${AGENT}:2 has front matter that is not valid YAML: unidentified alias`]);
  });

  test('need no valid YAML if they name no server', () => {
    given({ [AGENT]: '---\ndescription: a: b\n---\nmcpServers' });
    expect(read()).toMatchObject({ servers: [], broken: [], isOpaque: false });
  });

  test('are read once behind a link that loops', () => {
    given({ [AGENT]: agent('db') });
    memory.symlinkSync('/app/.claude/agents', '/app/.claude/agents/loop');
    expect(read().servers).toHaveLength(1);
  });

  test('are read up to a limit', () => {
    given(Object.fromEntries(Array.from({ length: MOST_ENTRIES + 1 }, (_, index) => [`${AGENT}${index}`, ''])));
    expect(read()).toMatchObject({ broken: [expect.stringContaining('the limit of 10000')], isOpaque: true });
  });
});

test.each([
  ['/else/a.md', 'agents/a.md', true],
  ['/else', 'agents/more', true],
  ['/else/kit', 'skills/kit', true],
  ['/home/.claude/plugins/off', 'skills/kit', true],
  ['/home/.claude/skills/kit', 'skills/kit', false],
  ['/home/.claude/agents/a.md', 'agents/a.md', false],
])('a link to %s is not followed from %s, and whether it closes the gate is %s', (target, link, isOpaque) => {
  given({
    '/else/a.md': agent('db'),
    '/home/.claude/agents/a.md': agent('db'),
    ...plugin('/else/kit'),
    ...plugin('/home/.claude/plugins/off'),
    ...plugin('/home/.claude/skills/kit'),
  });
  for (const folder of ['agents', 'skills']) memory.mkdirSync(`/app/.claude/${folder}`, { recursive: true });
  memory.symlinkSync(target, `/app/.claude/${link}`);
  expect(read()).toMatchObject({ servers: [], isOpaque });
});

describe('a skills plugin', () => {
  test('is read from the working folder only', () => {
    given({
      ...plugin('/app/.claude/skills/kit'),
      '/app/.claude/skills/plain/.mcp.json': { s: { command: 'x' } },
      '/app/sub/file': '',
    });
    expect(read().servers).toEqual(['plugin:kit:s skills-plugin .claude/skills/kit']);
    expect(read('/app/sub').servers).toEqual([]);
  });

  test("gives way to the user's own of the same name", () => {
    given({ ...plugin('/app/.claude/skills/kit'), ...plugin('/home/.claude/skills/kit') });
    expect(read().decision.servers).toMatchObject([{ entry: { command: '/home/.claude/skills/kit' } }]);
  });

  test('with a broken manifest is named with the line', () => {
    given({
      ...plugin('/app/.claude/skills/kit'),
      '/app/.claude/skills/kit/.claude-plugin/plugin.json': '{\n"name": }',
    });
    expect(read()).toMatchObject({ servers: [], broken: [expect.stringContaining('plugin.json:2')] });
  });

  test('with a bundle closes the gate', () => {
    given({ '/app/.claude/skills/kit/.claude-plugin/plugin.json': { name: 'kit', mcpServers: './a.mcpb' } });
    expect(read().isOpaque).toBe(true);
  });
});

describe("a repository's marketplace", () => {
  function market(source: object, isOn = true) {
    given({
      ...plugin('/app/shop/kit'),
      '/app/shop/.claude-plugin/marketplace.json': { name: 'shop', plugins: [{ name: 'kit', source: './kit' }] },
      '/app/.claude/settings.json': {
        extraKnownMarketplaces: { other: { source } },
        enabledPlugins: { 'kit@shop': isOn },
      },
    });
  }

  test.each([
    { source: 'directory', path: './shop' },
    { source: 'file', path: 'shop/.claude-plugin/marketplace.json' },
  ])('from %j goes by the name in its catalogue, and needs no install record', (source) => {
    market(source);
    expect(read().servers).toEqual(['plugin:kit:s marketplace-plugin shop/kit']);
  });

  test('has its plugins blocked while they are off, as a session could switch them on', () => {
    market({ source: 'directory', path: './shop' }, false);
    const { servers, decision } = read();
    expect([servers, gatePolicy(decision).denied]).toEqual([[], [{ serverName: 'plugin:kit:s' }]]);
  });
});
