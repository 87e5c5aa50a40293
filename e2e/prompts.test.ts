// What commands other than the review say and ask on a terminal.
import { describe, expect, test } from '@jest/globals';
import { TRUSTED } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';
import { onTerminal } from './support/terminal.ts';

const DOCS = { 'project/.mcp.json': { mcpServers: { docs: { command: 'docs-server' } } } };

test.each([
  [['enter'], 1],
  [['down', 'enter'], 0],
  [['down', 'ctrlC'], 130],
] as const)('`trust` shows what it would approve, and after %j exits %d', async (keys, status) => {
  const sandbox = scratch({ ...DOCS, 'project/.claude/settings.json': { enableAllProjectMcpServers: true } });
  const run = onTerminal(sandbox, ['trust']);
  await run.waitFor(/docs-server[^]+❯ Don't trust\n {2}Trust this folder/);
  run.press(...keys);

  expect(await run.exit).toBe(status);
  expect(sandbox.exists('home/.claude.json')).toBe(status === 0);
});

describe('--client-secret', () => {
  const ADD = ['add', '--transport', 'http', '--client-id', 'app', '--client-secret', 'api', 'http://127.0.0.1/mcp'];

  test('stores what is typed and pasted, without showing it', async () => {
    const sandbox = scratch();
    const run = onTerminal(sandbox, ADD);
    await run.waitFor('client secret:');
    run.type('hunter');
    run.paste('2-swordfish\n');
    run.press('enter');

    expect(await run.exit).toBe(0);
    expect(sandbox.read('home/.claude/.credentials.json')).toContain('"hunter2-swordfish"');
    expect(run.output).not.toMatch(/hunter|swordfish/);
  });

  test('adds nothing after Ctrl-C', async () => {
    const sandbox = scratch();
    const run = onTerminal(sandbox, ADD);
    await run.waitFor('client secret:');
    run.press('ctrlC');

    expect(await run.exit).toBe(130);
    expect(['home/.claude.json', 'home/.claude'].filter((path) => sandbox.exists(path))).toEqual([]);
  });
});

test('`list` points to the review, on a terminal only', async () => {
  const sandbox = scratch({ ...TRUSTED, ...DOCS });
  const run = onTerminal(sandbox, ['list']);

  expect(await run.exit).toBe(0);
  expect(run.screen()).toMatch(/\nRun `mcpctl` to review 1 server\.$/);
  expect((await sandbox.run(['list'])).stderr).not.toContain('to review');
});
