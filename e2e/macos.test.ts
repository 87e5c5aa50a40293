// With the platform passed in, and a stand-in for the `security` program.
import { createHash } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { managedFolderOn } from '@mcpctl/store';
import { changeSignIn, signedIn, STORE } from './servers/signing-in.ts';
import { STATE } from './support/files.ts';
import { runInProcess } from './support/in-process.ts';
import { scratch } from './support/scratch.ts';

const SECURITY = String.raw`
const fs = require('node:fs');
const item = process.env.HOME + '/../item';
fs.appendFileSync(process.env.HOME + '/../calls', process.argv.slice(2).join(' ') + '\n');
if (process.env.LOCKED) process.exit(36);
if (process.argv[2] === '-i') fs.writeFileSync(item, fs.readFileSync(0, 'utf8').match(/ -w '(.*)'\n$/)[1].replace(/\\(.)/g, '$1'));
else if (!fs.existsSync(item)) process.exit(44);
else console.log(fs.readFileSync(item, /[^ -~]/.test(fs.readFileSync(item, 'utf8')) ? 'hex' : 'utf8'));
`;
const ADD = ['add', '-t', 'http', '--client-id', 'app', '--client-secret', 'srv', 'http://127.0.0.1:9200/mcp'];

function mac(item?: object, env: Record<string, string> = {}) {
  const sandbox = scratch(item ? { item: JSON.stringify(item) } : {});
  sandbox.install('security', SECURITY);
  const options = { platform: 'darwin', env: { USER: 'sam', MCP_CLIENT_SECRET: "it's \\s3cr3t", ...env } } as const;
  return { sandbox, run: (...args: string[]) => runInProcess(sandbox, args, options) };
}

test("a client secret joins the account's Keychain item, and never a command line", async () => {
  const { sandbox, run } = mac({ claudeAiOauth: 'für' });
  await run(...ADD);
  expect(sandbox.json('item')).toEqual({
    claudeAiOauth: 'für',
    mcpOAuthClientConfig: { 'srv|df2d595a10b4672d': { clientSecret: "it's \\s3cr3t" } },
  });
  expect((await run('get', 'srv', '--no-health')).stdout).toContain('client_secret configured');
  await run('remove', 'srv');
  expect(sandbox.json('item')).toEqual({ claudeAiOauth: 'für', mcpOAuthClientConfig: {} });
  expect(new Set(sandbox.read('calls').trim().split('\n'))).toEqual(
    new Set(['find-generic-password -a sam -s Claude Code-credentials -w', '-i']),
  );
});

test('another config folder has its own item', async () => {
  const { sandbox, run } = mac(undefined, { CLAUDE_CONFIG_DIR: '../config' });
  await run(...ADD);
  expect(sandbox.read('calls')).toContain(
    `Claude Code-credentials-${createHash('sha256').update(sandbox.path('config')).digest('hex').slice(0, 8)} `,
  );
});

test.each([
  ['is locked', {}, { LOCKED: '1' }, 'may be locked'],
  ['would be cut short', { padding: 'x'.repeat(4000) }, {}, '4 KiB'],
])('nothing is written if the item %s', async (_, item, env, cause) => {
  const { sandbox, run } = mac(item, env);
  expect(await run(...ADD)).toEqual({ exit: 1, stdout: '', stderr: expect.stringContaining(cause) });
  expect([sandbox.json('item'), sandbox.exists(STATE)]).toEqual([item, false]);
});

test('a refresh token is not spent if the item is too large to take its successor', async () => {
  const { server, sandbox: elsewhere } = await signedIn();
  changeSignIn(elsewhere, { expiresAt: Date.now() });
  const { sandbox, run } = mac({ ...elsewhere.json(STORE), padding: 'x'.repeat(4000) });
  sandbox.write({ [STATE]: { mcpServers: { docs: server.entry } } });
  expect(await run('list')).toEqual({
    exit: 0,
    stdout: expect.stringContaining('✔ Connected'),
    stderr: expect.stringContaining('4 KiB'),
  });
  expect(server.refreshes).toEqual([]);
});

test('each platform has its managed folder', () => {
  expect((['linux', 'darwin', 'win32'] as const).map(managedFolderOn)).toEqual([
    '/etc/claude-code',
    '/Library/Application Support/ClaudeCode',
    'C:\\Program Files\\ClaudeCode',
  ]);
});
