import { expect, test } from '@jest/globals';
import { capture, everything, given, LOCAL, MCP, STATE, textOf, TRUSTED } from '../testing/harness.ts';
import type { MoveOptions } from './move.ts';

const commands = await import('../index.ts');

const ENTRY = { args: ['${REGION:-eu}'], command: 'docs', note: 'mine' };
const APPROVED = { [LOCAL]: { enabledMcpjsonServers: ['docs'] } };
const docs = (entry: object = ENTRY) => ({ mcpServers: { docs: entry } });
const own = (local?: object, user?: object) => ({
  [STATE]: {
    ...(user && docs(user)),
    projects: { '/app': { hasTrustDialogAccepted: true, ...(local && docs(local)) } },
  },
});
const move = (options: MoveOptions) => capture((context) => commands.move(context, 'docs', options));
const approve = () => capture((context) => commands.approve(context, ['docs'], {}));

async function expectRefusal(options: MoveOptions, cause: string | RegExp) {
  const before = everything();
  await expect(move(options)).rejects.toThrow(cause);
  expect(everything()).toEqual(before);
}

test('takes the entry as written through every scope, and approves nothing', async () => {
  given(own(ENTRY));
  await move({ to: 'user' });
  expect(JSON.stringify(JSON.parse(textOf(STATE)).mcpServers.docs)).toBe(JSON.stringify(ENTRY));
  expect((await move({ to: 'project' })).stderr).toMatch(/needs your approval.*mcpctl approve docs/);
  expect(JSON.parse(textOf(MCP))).toEqual(docs());
  expect(textOf(STATE)).not.toContain('docs');
  await expectRefusal({ to: 'local' }, 'not approved as it stands');
  await approve();
  await move({ to: 'local' });
  expect(JSON.parse(textOf(STATE)).projects['/app'].mcpServers).toEqual(docs().mcpServers);
  expect(textOf(MCP)).not.toContain('docs');
  expect((await move({ to: 'local' })).stdout).toContain('already in local config');
});

test.each([
  [{ command: 'a', env: { API_KEY: 'hunter2' } }, 'env.API_KEY'],
  [{ command: 'a', environment: { API_KEY: 'hunter2' } }, 'environment.API_KEY'],
  [{ type: 'http', url: 'https://host', oauth: { clientId: 'a', clientSecret: 'hunter2' } }, 'oauth.clientSecret'],
])('keeps the secret of %j out of .mcp.json', async (entry, field) => {
  given(own(entry));
  await expectRefusal({ to: 'project' }, `a secret in ${field},`);
});

test.each<[string, object, MoveOptions, string]>([
  ['a taken name', own(ENTRY, ENTRY), { to: 'user' }, 'already has a server'],
  [
    "a name in a parent's .mcp.json",
    { ...own(ENTRY), '/.mcp.json': docs() },
    { to: 'project' },
    'already has a server',
  ],
  ['several sources', own(ENTRY, ENTRY), { to: 'project' }, 'several scopes'],
  ['the wrong source', own(ENTRY), { to: 'project', from: 'user' }, 'it is in local config'],
  ['an invalid entry', own({}), { to: 'user' }, 'it is skipped'],
  ['a broken target', { ...own(ENTRY), [MCP]: '{' }, { to: 'project' }, 'not valid JSON'],
  [
    'a blocked server',
    { ...own(ENTRY), '/home/.claude/settings.json': { deniedMcpServers: [{ serverName: 'docs' }] } },
    { to: 'user' },
    'blocked by policy',
  ],
  [
    "the repository's own approval",
    { ...TRUSTED, [MCP]: docs(), '/app/.claude/settings.json': { enableAllProjectMcpServers: true } },
    { to: 'user' },
    "only the repository's",
  ],
  [
    'a relative script',
    { ...own({ command: 'node', args: ['db.js'] }), '/app/db.js': '' },
    { to: 'user' },
    'finds db.js',
  ],
  ['a relative program', own({ command: 'bin/db' }), { to: 'user' }, 'finds bin/db'],
  [
    'a relative helper',
    own({ type: 'http', url: 'https://host', headersHelper: 'sh ./token.sh' }),
    { to: 'user' },
    'finds ./token.sh',
  ],
])('refuses %s', async (_, files, options, cause) => {
  given({ ...files });
  await expectRefusal(options, cause);
});

test.each([[['/app/db.js']], [['-y', 'files', '.']]])('the arguments %j may go to the user scope', async (args) => {
  given({ ...own({ command: 'npx', args }), '/app/db.js': '', '/app/.npmrc': '' });
  expect(await move({ to: 'user' })).toMatchObject({ exit: 0, stderr: '' });
});

test('refuses a changed server', async () => {
  given({ ...TRUSTED, [MCP]: docs() });
  await approve();
  given({ [MCP]: docs({ command: 'other' }) });
  await expectRefusal({ to: 'local' }, 'not approved as it stands');
});

test('does not uncover a changed server, which plain claude would start', async () => {
  given({ ...own(ENTRY), [MCP]: docs() });
  await approve();
  given({ [MCP]: docs({ command: 'other' }) });
  await expectRefusal({ to: 'user', from: 'local' }, 'would start in its place');
});

test('says that the moved server is hidden', async () => {
  given(own(ENTRY, ENTRY));
  expect((await move({ to: 'project', from: 'user' })).stderr).toContain('hidden by the local server');
});

test('says what changes for a headersHelper', async () => {
  given({ ...TRUSTED, ...APPROVED, [MCP]: docs({ type: 'http', url: 'https://host', headersHelper: 'token' }) });
  expect((await move({ to: 'user' })).stderr).toMatch(/another folder[^]*also gets the variables/);
});
