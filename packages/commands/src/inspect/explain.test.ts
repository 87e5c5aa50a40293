import { expect, test } from '@jest/globals';
import { capture, given, jsonLines, LOCAL, MCP, STATE, TRUSTED } from '../testing/harness.ts';

const { approve, explain } = await import('../index.ts');

const docs = (fields: object = {}) => ({
  [MCP]: { mcpServers: { docs: { command: 'npx', args: ['docs@1'], ...fields } } },
});
const explained = async (json = false) => (await capture((context) => explain(context, 'docs', { json }))).stdout;

test('gives the state, the deciding line, the loser and the next step', async () => {
  given({
    ...TRUSTED,
    ...docs(),
    [LOCAL]: { enabledMcpjsonServers: ['docs'] },
    '/home/.claude/settings.json': { model: 'opus', disabledMcpjsonServers: ['docs'] },
  });
  expect(await explained()).toBe(`docs  ✘ Rejected
  Because     disabledMcpjsonServers rejects it
              /home/.claude/settings.json:3
  Overruled   enabledMcpjsonServers approves it, but a rejection always wins
              /app/.claude/settings.local.json:2
  Defined     /app/.mcp.json:3 (project)
  Command     npx docs@1
  Not fixed   the version of docs@1 (run \`mcpctl freeze docs\`)
  Next        Remove its name from /home/.claude/settings.json:3.
`);
});

test('shows what changed, and that plain claude would start it', async () => {
  given({ ...TRUSTED, ...docs() });
  await capture((context) => approve(context, ['docs'], {}));
  given(docs({ args: ['docs@2'] }));
  expect(await explained()).toContain(`
  Changed     - Command npx docs@1
              + Command npx docs@2
  Not fixed   the version of docs@2 (run \`mcpctl freeze docs\`)
  Claude Code starts it, because it does not read pins (unless it starts behind the guard, which \`mcpctl guard install\` sets up)
`);
});

test.each<[string, Record<string, unknown>, object]>([
  [
    'an approval that waits for trust',
    { '/app/.claude/settings.json': { enableAllProjectMcpServers: true } },
    {
      state: 'pending-approval',
      facts: [{ outcome: 'unheard', reason: 'untrusted-folder', file: '/app/.claude/settings.json', line: 2 }],
    },
  ],
  [
    'a folder that needs trust first',
    {},
    { next: 'Run `mcpctl` to review it, or `mcpctl trust`, then `mcpctl approve docs`.' },
  ],
  [
    'a server that policy blocks',
    { '/managed/managed-settings.json': { allowedMcpServers: [] } },
    { state: 'blocked', next: 'Ask your administrator to change /managed/managed-settings.json:2.' },
  ],
  [
    'an invalid entry',
    docs({ args: 'x' }),
    { state: 'invalid', summary: '"args" must be an array of strings', line: 3 },
  ],
  [
    'a definition that hides another',
    { [STATE]: { projects: { '/app': { mcpServers: { docs: { command: 'mine' } } } } } },
    { state: 'ready', scope: 'local', hides: [{ scope: 'project', file: MCP, line: 3 }] },
  ],
  [
    'a rejection that Claude Code cannot read',
    {
      '/home/.claude/settings.json': { enableAllProjectMcpServers: true },
      [LOCAL]: '{"disabledMcpjsonServers": ["docs"],}',
    },
    { state: 'rejected', claudeCode: expect.stringMatching(/^starts it/) },
  ],
])('explains %s', async (_, files, expected) => {
  given({ ...docs(), ...files });
  expect(jsonLines(await explained(true))).toMatchObject([expected]);
});

test('a command to paste is quoted, whatever the name', async () => {
  given({ ...TRUSTED, [MCP]: { mcpServers: { "-a'; rm": { command: 'x' } } } });
  expect((await capture((context) => explain(context, undefined, {}))).stdout).toContain(
    "`mcpctl approve -- '-a'\\''; rm'`",
  );
});
