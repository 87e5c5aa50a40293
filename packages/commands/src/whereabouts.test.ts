import { expect, test } from '@jest/globals';
import type { Context } from './context.ts';
import { capture, given, MCP, STATE } from './testing/harness.ts';

const { explain } = await import('./index.ts');

const NOTES = { mcpServers: { notes: { command: 'notes' } } };
const WORKTREE = {
  '/app/.git/worktrees/tree/commondir': '../..',
  '/app/.git/worktrees/tree/gitdir': '/tree/.git',
  '/tree/.git': 'gitdir: /app/.git/worktrees/tree',
};

test.each<[string, Record<string, unknown>, Partial<Context>]>([
  ['added in /other,', { [STATE]: { projects: { '/other': NOTES } } }, {}],
  ['added in /other,', { [STATE]: { projects: { '/other': {} } }, '/other/.mcp.json': NOTES }, {}],
  ['/app/.claude/settings.json:3, where Claude Code never looks', { '/app/.claude/settings.json': NOTES }, {}],
  ['/app/.vscode/mcp.json:3, where', { '/app/.vscode/mcp.json': { servers: NOTES.mcpServers } }, {}],
  [`${MCP}:2, where`, { [MCP]: NOTES.mcpServers }, {}],
  ['--setting-sources leaves out', { [MCP]: NOTES }, { sources: ['user'] }],
  [
    `main checkout has it, at ${MCP}:3`,
    { ...WORKTREE, [MCP]: NOTES, [STATE]: { projects: { '/app': {} } } },
    { cwd: '/tree' },
  ],
])('an unknown name is traced: %s', async (sentence, files, overrides) => {
  given(files);
  await expect(capture((context) => explain(context, 'notes', {}), overrides)).rejects.toMatchObject({
    details: [expect.stringContaining(sentence)],
  });
});

test('a name that is nowhere gets no guess', async () => {
  given({ [STATE]: { projects: { '/other': NOTES } } });
  await expect(capture((context) => explain(context, 'other', {}))).rejects.toMatchObject({ details: [] });
});
