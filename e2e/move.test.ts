import { chmodSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect, test } from '@jest/globals';
import { listen } from './servers/loopback.ts';
import { TRUSTED } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';

const CREDENTIALS = 'home/.claude/.credentials.json';

test('a moved server keeps its client secret, and still sends its token', async () => {
  const sent: unknown[] = [];
  const origin = await listen(
    createServer((request, response) => (sent.push(request.headers.authorization), response.writeHead(500).end())),
  );
  const sandbox = scratch(TRUSTED);
  await sandbox.run(['add', '-t', 'http', 'web', origin, '--client-id', 'app', '--client-secret'], {
    env: { MCP_CLIENT_SECRET: 'hush' },
  });
  const stored = sandbox.json(CREDENTIALS);
  const [key] = Object.keys(stored.mcpOAuthClientConfig);
  const signIn = { serverName: 'web', serverUrl: origin, accessToken: 'token', expiresAt: Date.now() + 3_600_000 };
  const credentials = { ...stored, mcpOAuth: { [key!]: signIn } };
  sandbox.write({ [CREDENTIALS]: credentials });
  for (const args of ['move web -s project', 'approve web', 'move web -s user']) {
    expect(await sandbox.run(args.split(' '))).toMatchObject({ exit: 0 });
  }
  expect(sandbox.json(CREDENTIALS)).toEqual(credentials);
  expect((await sandbox.run(['get', 'web'])).stdout).toContain('User config');
  expect(sent[0]).toBe('Bearer token');
});

test('nothing is added where the old entry cannot be removed', async () => {
  const sandbox = scratch({ 'home/.claude.json': { mcpServers: { a: { command: 'a' } } } });
  chmodSync(sandbox.path('home/.claude.json'), 0o444);
  expect(await sandbox.run(['move', 'a', '-s', 'project'])).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining('read-only'),
  });
  expect(sandbox.exists('project/.mcp.json')).toBe(false);
});
