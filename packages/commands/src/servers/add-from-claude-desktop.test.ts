import { expect, test } from '@jest/globals';
import type { Context } from '../context.ts';
import { capture, dialog, given, STATE, textOf } from '../testing/harness.ts';

const { addFromClaudeDesktop } = await import('../index.ts');

const MACOS = '/home/Library/Application Support/Claude/claude_desktop_config.json';
const desktop = {
  mcpServers: { docs: { command: 'docs' }, 'my db': { command: 'db' }, mail: { command: 'mail' }, broken: {} },
};
const importOn = (machine: Partial<Context>) =>
  capture((context) => addFromClaudeDesktop(context, 'user'), {
    isTerminal: (stream) => stream !== 'stdout',
    ...machine,
  });

test.each<[string, string, Partial<Context>]>([
  ['macOS', MACOS, { platform: 'darwin' }],
  ['WSL', '/mnt/c/Users/sam/AppData/Roaming/Claude/claude_desktop_config.json', { env: { WSL_DISTRO_NAME: 'Debian' } }],
  [
    'WSL with a known profile',
    '/mnt/d/sam/AppData/Roaming/Claude/claude_desktop_config.json',
    { env: { WSL_DISTRO_NAME: 'Debian', USERPROFILE: 'D:\\sam' } },
  ],
])('on %s, imports what is picked, renames a taken name and skips the invalid', async (_, path, machine) => {
  given({ [path]: desktop, [STATE]: { mcpServers: { docs: { command: 'mine' }, docs_1: { command: 'mine' } } } });
  dialog.pick.mockResolvedValue([0]);
  const { stdout, stderr } = await importOn(machine);
  expect(dialog.pick.mock.lastCall![0].items).toEqual([
    { label: 'docs', detail: 'docs' },
    { label: 'mail', detail: 'mail' },
  ]);
  expect(stdout).toBe(`Added stdio MCP server docs_2 to user config\nFile modified: ${STATE}\n`);
  expect(stderr).toMatch(/"my db".*Skipped[^]*"broken".*Skipped/);
  expect(JSON.parse(textOf(STATE)).mcpServers).toEqual({
    docs: { command: 'mine' },
    docs_1: { command: 'mine' },
    docs_2: { command: 'docs', args: [] },
  });
});

test('names the file that it looked for', async () => {
  given({});
  await expect(importOn({ platform: 'darwin' })).rejects.toMatchObject({ details: [`Looked for ${MACOS}`] });
});
