// With the platform passed in, and a stand-in for the `security` program.
import { createHash } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { PassThrough } from 'node:stream';
import { describe, expect, test } from '@jest/globals';
import { main } from '@mcpctl/cli';
import { managedFolderOn } from '@mcpctl/store';
import { CONNECTED } from './servers/checking.ts';
import { httpServer } from './servers/http-server.ts';
import { approveInBrowser, protectedServer } from './servers/oauth-server.ts';
import { changeSignIn, signedIn, STORE } from './servers/signing-in.ts';
import { STATE } from './support/files.ts';
import { TRUSTED } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';

const SECURITY = readFileSync(new URL('servers/security.cjs', import.meta.url), 'utf8');
const ITEM = 'sam/Claude Code-credentials';
const ACCOUNT = { claudeAiOauth: { accessToken: 'für' } };
const LARGE = { ...ACCOUNT, padding: 'x'.repeat(4000) };
const SECRET = "it's \\s3cr3t";
const WITH_SECRET = { mcpOAuthClientConfig: { 'srv|df2d595a10b4672d': { clientSecret: SECRET } } };
const SRV = { type: 'http', url: 'http://127.0.0.1:9200/mcp' };
const ADD = ['add', '-t', 'http', '--client-id', 'app', '--client-secret', 'srv', SRV.url];

/** Logs its arguments, and for `get` puts the file `renewed` in the Keychain's place. */
const CLAUDE = `const fs = require('node:fs');
fs.appendFileSync('../claude-calls', process.argv.slice(2).join(' ') + '\\n');
if (process.argv.includes('get') && fs.existsSync('../renewed')) fs.renameSync('../renewed', '../keychain.json');`;

function mac(item?: object, { env = {}, servers = {}, key = ITEM } = {}) {
  const sandbox = scratch({ 'keychain.json': { [key]: JSON.stringify(item) }, [STATE]: { mcpServers: servers } });
  sandbox.install('security', SECURITY);
  sandbox.install('claude', CLAUDE);

  const signals = new EventEmitter();

  /** As if on a terminal, with a user who follows the address that `login` shows. */
  async function run(...args: string[]) {
    const output = { stdout: '', stderr: '' };
    const stdin = new PassThrough();
    const exit = await main(args, {
      cwd: sandbox.path('project'),
      home: sandbox.env.HOME,
      env: { ...sandbox.env, USER: 'sam', MCP_CLIENT_SECRET: SECRET, NO_COLOR: '1', ...env },
      platform: 'darwin',
      managedFolder: sandbox.path('managed'),
      self: [],
      write: (stream, text) => {
        output[stream] += text;
        const [url] = /^http\S+$/m.exec(text) ?? [];
        if (url) void approveInBrowser(url).then((redirect) => stdin.write(`${redirect}\n`));
      },
      isTerminal: () => args[0] === 'login',
      streams: () => ({ ...process, stdin }) as never,
      onSignal: (handler) => {
        signals.on('signal', handler);
        return () => signals.off('signal', handler);
      },
    });
    return { exit, ...output };
  }
  const stored = () => JSON.parse(sandbox.json('keychain.json')[key] ?? 'null');
  return { sandbox, run, stored, signals };
}

/** A Mac whose item is too large for us, and holds a sign-in that is about to expire. */
async function crowded() {
  const { server, sandbox: elsewhere } = await signedIn();
  const fresh = { ...LARGE, ...elsewhere.json(STORE) };
  changeSignIn(elsewhere, { accessToken: 'expired', expiresAt: Date.now() });
  const item = { ...LARGE, ...elsewhere.json(STORE) };
  return { server, item, fresh, ...mac(item, { servers: { docs: server.entry } }) };
}

describe.each([
  ['the Keychain item', ACCOUNT, {}],
  ['the file, if there is no item', undefined, {}],
  ['the file, if the Keychain is locked', { hidden: true }, { LOCKED: '1' }],
])("the account's login survives in %s", (_, item, env) => {
  function signedInToClaude(servers = {}) {
    const { sandbox, run, stored } = mac(item, { env, servers });
    if (item !== ACCOUNT) sandbox.write({ [STORE]: ACCOUNT });
    const file = () => (sandbox.exists(STORE) ? sandbox.json(STORE) : null);
    const [used, other] = item === ACCOUNT ? [stored, file] : [file, stored];
    const untouched = other();
    const store = () => {
      expect(other()).toEqual(untouched);
      return used();
    };
    return { sandbox, run, store };
  }

  test('when a client secret is added and removed', async () => {
    const { sandbox, run, store } = signedInToClaude();
    await run(...ADD);
    expect(store()).toEqual({ ...ACCOUNT, ...WITH_SECRET });
    expect((await run('get', 'srv', '--no-health')).stdout).toContain('client_secret configured');
    await run('remove', 'srv');
    expect(store()).toEqual({ ...ACCOUNT, mcpOAuthClientConfig: {} });
    expect(sandbox.read('calls')).not.toContain('s3cr3t');
  });

  test('through a sign-in, a refresh and a sign-out', async () => {
    const server = await protectedServer();
    server.behaviour.amendments['/token'] = { expires_in: 60 };
    const { run, store } = signedInToClaude({ docs: server.entry });
    expect(await run('login', 'docs', '--no-browser')).toMatchObject({ exit: 0 });
    const first = store();
    expect(first).toMatchObject(ACCOUNT);
    expect((await run('list')).stdout).toContain(CONNECTED);
    expect(store()).toMatchObject(ACCOUNT);
    expect(store()).not.toEqual(first);
    const { stderr } = await run('logout', 'docs');
    expect(stderr.includes('the Keychain is locked')).toBe('LOCKED' in env);
    expect(store()).toEqual({ ...ACCOUNT, mcpOAuth: {} });
  });
});

const suffixed = (folder: string) => `${ITEM}-${createHash('sha256').update(folder).digest('hex').slice(0, 8)}`;

test.each([
  [{ CLAUDE_CONFIG_DIR: '../config/' }, suffixed('../config/')],
  [{ CLAUDE_CONFIG_DIR: '../config', CLAUDE_SECURESTORAGE_CONFIG_DIR: '../safe' }, suffixed('../safe')],
  [{ USER: 'sam@example.com' }, 'claude-code-user/Claude Code-credentials'],
])('with %j the item is %s', async (env, key) => {
  const { run, stored } = mac(ACCOUNT, { env, key });
  await run(...ADD);
  expect(stored()).toEqual({ ...ACCOUNT, ...WITH_SECRET });
});

test('list reads the Keychain once', async () => {
  const { entry } = await httpServer();
  const { sandbox, run } = mac(ACCOUNT, { servers: { a: entry, b: entry, c: entry } });
  await run('list');
  expect(sandbox.read('calls')).toBe('find-generic-password -a sam -s Claude Code-credentials -w\n');
});

test('an item at the limit is written whole, and one past it not at all', async () => {
  const exits = [];
  for (const length of [3890, 3891]) {
    const item = { ...ACCOUNT, padding: 'x'.repeat(length) };
    const { run, stored } = mac(item);
    const { exit } = await run(...ADD);
    expect(stored()).toEqual(exit === 0 ? { ...item, ...WITH_SECRET } : item);
    exits.push(exit);
  }
  expect(exits).toEqual([0, 1]);
});

describe('with an item of over 4 KiB', () => {
  test('add --client-secret writes nothing', async () => {
    const { sandbox, run, stored } = mac(LARGE);
    expect(await run(...ADD)).toEqual({ exit: 1, stdout: '', stderr: expect.stringContaining('over 4 KiB') });
    expect([stored(), sandbox.json(STATE)]).toEqual([LARGE, { mcpServers: {} }]);
  });

  test('remove succeeds, and says what it left', async () => {
    const { sandbox, run, stored } = mac({ ...LARGE, ...WITH_SECRET }, { servers: { srv: SRV } });
    const stderr = expect.stringMatching(/of "srv" are still stored\. .* over 4 KiB/);
    expect(await run('remove', 'srv')).toMatchObject({ exit: 0, stderr });
    expect([stored(), sandbox.json(STATE)]).toEqual([{ ...LARGE, ...WITH_SECRET }, { mcpServers: {} }]);
  });

  test.each(['login', 'logout'])('%s is handed on', async (command) => {
    const { sandbox, run, stored, item } = await crowded();
    expect(await run(command, 'docs')).toMatchObject({ exit: 0, stderr: expect.stringContaining('over 4 KiB') });
    expect([sandbox.read('claude-calls'), stored()]).toEqual([`mcp ${command} -- docs\n`, item]);
  });

  test('a refresh is handed on, for that server alone', async () => {
    const { server, sandbox, run, fresh } = await crowded();
    sandbox.write({ renewed: { [ITEM]: JSON.stringify(fresh) } });
    expect((await run('list')).stdout).toContain(CONNECTED);
    expect([sandbox.read('claude-calls'), server.refreshes]).toEqual(['mcp get -- docs\n', []]);
  });

  test('a refresh by Claude Code outlasts our wait for it, and is out of reach of Ctrl-C', async () => {
    const { sandbox, run, stored, signals, fresh } = await crowded();
    const listener = createServer().listen(0, '127.0.0.1').unref();
    await once(listener, 'listening');
    sandbox.write({ renewed: { [ITEM]: JSON.stringify(fresh) } });
    // Gives its process id, and stores the new tokens only when it is told to.
    sandbox.install(
      'claude',
      `const socket = require('node:net').connect(${(listener.address() as AddressInfo).port}, '127.0.0.1');
      socket.write(String(process.pid));
      socket.on('data', () => require('node:fs').renameSync('../renewed', '../keychain.json'));`,
    );

    const listing = run('list');
    const [claude] = await once(listener, 'connection');
    const pid = Number(await once(claude, 'data'));
    const leadsOwnGroup = process.kill(-pid, 0);
    signals.emit('signal', 'SIGINT');
    await listing;
    await once(claude.end('go on'), 'close');
    listener.close();
    expect([leadsOwnGroup, stored()]).toEqual([true, fresh]);
  });

  test('a refresh that Claude Code did not make is reported', async () => {
    const { server, sandbox, run } = await crowded();
    expect((await run('list')).stderr).toContain('Claude Code did not renew it');
    expect([sandbox.read('claude-calls'), server.refreshes]).toEqual(['mcp get -- docs\n', []]);
  });

  test('a refresh is not handed on if Claude Code would take the name for another server', async () => {
    const { server, sandbox, run } = await crowded();
    sandbox.write({
      [STATE]: { ...TRUSTED[STATE], mcpServers: { docs: { command: 'true' } } },
      'project/.mcp.json': `// Claude Code skips a file with a comment.\n${JSON.stringify({ mcpServers: { docs: server.entry } })}`,
    });
    await run('approve', 'docs');
    expect((await run('list')).stderr).toContain('does not use the entry');
    expect(sandbox.exists('claude-calls')).toBe(false);
  });
});

test('a sign-in whose tokens turn out not to fit is handed on', async () => {
  const server = await protectedServer();
  server.behaviour.amendments['/token'] = { access_token: 'x'.repeat(4000) };
  const { sandbox, run, stored } = mac(ACCOUNT, { servers: { docs: server.entry } });
  await run('login', 'docs', '--no-browser');
  expect([sandbox.read('claude-calls'), stored()]).toEqual(['mcp login --no-browser -- docs\n', ACCOUNT]);
});

test('each platform has its managed folder', () => {
  expect((['linux', 'darwin', 'win32'] as const).map(managedFolderOn)).toEqual([
    '/etc/claude-code',
    '/Library/Application Support/ClaudeCode',
    'C:\\Program Files\\ClaudeCode',
  ]);
});
