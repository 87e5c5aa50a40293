// The review of what a repository brings beside the text of `.mcp.json`.
import { expect, test } from '@jest/globals';
import { LOCAL, MCP, mcpServers, PINS, STATE } from './support/files.ts';
import { commit, pinsOf, repositoryWith } from './support/repository.ts';
import { onTerminal } from './support/terminal.ts';

const PROJECT = 'project/.claude/settings.json';
const TOKEN = 'ghp_0123456789abcdefghij0123456789abcdef';

test.each([60, 120])(
  'a 300-line change can be read to its end in %d columns, and Tab reveals its token',
  async (columns) => {
    const script = { [MCP]: { mcpServers: { db: { command: 'node', args: ['db.mjs'] } } }, 'project/db.mjs': 'old\n' };
    const sandbox = repositoryWith(script);
    await sandbox.run(['approve', 'db']);
    const lines = Array.from({ length: 299 }, (_, index) => `step(${index});\n`);
    commit(sandbox, { 'project/db.mjs': `${lines.join('')}use('${TOKEN}');\n` });
    const run = onTerminal(sandbox, [], { columns });
    expect(await run.waitFor('Tab show')).toMatch(
      /db\.mjs: 300 lines added, 1 removed[^]+node db\.mjs[^]+--entry-only/,
    );
    run.press('end');
    await run.waitFor("+ use('[REDACTED]');");
    expect(run.output).not.toContain(TOKEN);
    run.type('\t');
    await run.waitFor(`+ use('${TOKEN}');`);
    run.press('down', 'enter');

    expect(await run.exit).toBe(0);
    expect(run.screen()).not.toContain(TOKEN);
    expect(pinsOf(sandbox).db).toHaveLength(2);
  },
);

test("a change to the repository's env is one question for all servers", async () => {
  const sandbox = repositoryWith(mcpJson('a', 'b'));
  await sandbox.run(['approve', '--all']);
  commit(sandbox, { [PROJECT]: { env: { NODE_OPTIONS: '-r ./x.js' } } });
  const run = onTerminal(sandbox, [], { rows: 40 });
  expect(await run.waitFor('❯ Decide later')).toMatch(
    /\+ Variable +NODE_OPTIONS=-r \.\/x\.js\n\nYour answer is for 2 servers/,
  );
  run.press('down', 'enter');

  expect(await run.exit).toBe(0);
  expect(run.screen()).toContain('Approved a, b');
});

test("a first approval shows the values of the repository's variables", async () => {
  const sandbox = repositoryWith({ ...mcpJson('a'), [PROJECT]: { env: { NODE_OPTIONS: '-r ./x.js' } } });
  expect(await onTerminal(sandbox).waitFor('❯ Decide later')).toMatch(/Variable +NODE_OPTIONS=-r \.\/x\.js/);
});

test.each([
  [LOCAL, 'nothing records what it ran'],
  [PROJECT, "Only the repository's own settings approve"],
])('a name that %s approves is shown until it is pinned', async (file, words) => {
  const sandbox = repositoryWith(mcpJson('a'));
  sandbox.write({ [file]: { enabledMcpjsonServers: ['a'] } });
  for (const keys of [['enter'], ['down', 'enter']] as const) {
    expect(sandbox.exists(PINS)).toBe(false);
    const run = onTerminal(sandbox);
    expect(await run.waitFor('❯ Decide later')).toContain(words);
    run.press(...keys);
    await run.exit;
  }
  expect(pinsOf(sandbox).a).toHaveLength(1);
});

test("an agent's server says that plain claude will not ask, and its rejection is a deny rule", async () => {
  const sandbox = repositoryWith({ 'project/.claude/agents/a.md': '---\nmcpServers:\n  - db: { command: x }\n---\n' });
  const run = onTerminal(sandbox);
  expect(await run.waitFor('❯ Decide later')).toMatch(/agents\/a\.md:3[^]+Plain `claude` does not ask/);
  run.press('up', 'enter');

  expect(await run.exit).toBe(0);
  expect(sandbox.json(LOCAL).deniedMcpServers).toEqual([{ serverName: 'db' }]);
});

test("the trust screen and `trust --yes` show the repository's hooks and other commands", async () => {
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: `./setup ${TOKEN} | sh` }] }] };
  const sandbox = repositoryWith({ ...mcpJson('a'), [PROJECT]: { hooks, apiKeyHelper: './key' } });
  sandbox.write({ [STATE]: {} });
  const shown = /SessionStart hook +\.\/setup \[REDACTED\] \| sh\n +apiKeyHelper +\.\/key/;
  const run = onTerminal(sandbox);
  expect(await run.waitFor("❯ Don't trust")).toMatch(shown);
  run.type('\t');
  await run.waitFor(TOKEN);

  expect((await sandbox.run(['trust', '--yes'])).stderr).toMatch(shown);
});

function mcpJson(...names: string[]) {
  return { [MCP]: mcpServers(...names) };
}
