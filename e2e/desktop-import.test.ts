import { expect, test } from '@jest/globals';
import { mcpServers, STATE } from './support/files.ts';
import { scratch } from './support/scratch.ts';
import { onTerminal } from './support/terminal.ts';

(process.platform === 'linux' ? test : test.skip)('under WSL, the picker imports the servers left ticked', async () => {
  const sandbox = scratch({ 'windows/AppData/Roaming/Claude/claude_desktop_config.json': mcpServers('docs', 'mail') });
  const env = { WSL_DISTRO_NAME: 'Debian', USERPROFILE: sandbox.path('windows') };
  const terminal = onTerminal(sandbox, ['add-from-claude-desktop', '-s', 'user'], { env });
  await terminal.waitFor('mail');
  terminal.press('space', 'enter');
  expect(await terminal.exit).toBe(0);
  expect(sandbox.json(STATE)).toEqual({ mcpServers: { mail: { command: 'mail', args: [] } } });
});
