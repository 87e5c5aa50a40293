import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { vol } from 'memfs';
import type { Context } from '../context.ts';
import { capture, everything, given, LOCAL, MCP, textOf, TRUSTED } from '../testing/harness.ts';
import { stops } from '../testing/launch.ts';

const { gatePolicy, isUserError, withGate } = await import('@mcpctl/core');
const { approve, explain, guardSync, reject, remove, resetProjectChoices } = await import('../index.ts');
const { load } = await import('../load.ts');

const USER = '/home/.claude/settings.json';
const WORKTREES = {
  '/app/.git/worktrees/tree/commondir': '../..',
  '/app/.git/worktrees/tree/gitdir': '/tree/.git',
  '/tree/.git': 'gitdir: /app/.git/worktrees/tree',
};

const read = (path: string) => (vol.existsSync(path) ? JSON.parse(textOf(path)) : {});
const localIn = (folder: string) => read(`${folder}/.claude/settings.local.json`);
const serversIn = (folder: string): Record<string, { command: string }> => read(`${folder}/.mcp.json`).mcpServers ?? {};
const define = (folder: string, name: string, command: string) =>
  given({ [`${folder}/.mcp.json`]: { mcpServers: { ...serversIn(folder), [name]: { command } } } });
const sync = (cwd = '/app') => capture(guardSync, { cwd });

async function changedProject(files: Record<string, unknown> = {}) {
  given({ ...TRUSTED, ...files });
  define('/app', 'a', 'old');
  await capture((context) => approve(context, ['a'], {}));
  define('/app', 'a', 'new');
}

test('holds a changed server, which keeps its state, and releases it without a trace', async () => {
  await changedProject({ [USER]: { enableAllProjectMcpServers: true } });
  const before = textOf(LOCAL);
  expect(await sync()).toMatchObject({ exit: 0, stdout: `Held a\nFile modified: ${LOCAL}\n` });
  expect(localIn('/app').disabledMcpjsonServers).toEqual(['a', 'mcpctl-hold:a']);
  expect((await capture((context) => explain(context, 'a', { json: true }))).stdout).toContain('"state":"changed"');
  define('/app', 'a', 'old');
  expect((await sync()).stdout).toContain('Released a\n');
  expect(textOf(LOCAL)).toBe(before);
});

test('a reset says that it lifts a hold, and a reset by name promises no prompt for a held server', async () => {
  await changedProject();
  await sync();
  const byName = await capture((context) => resetProjectChoices(context, { names: ['a'] }));
  expect(byName.stdout).not.toContain('prompted');
  expect(byName.stderr).toMatch(/Still held.*: a\./);
  const plain = await capture(resetProjectChoices);
  expect(plain.stdout).toContain('You will be prompted');
  expect(plain.stderr).toMatch(/No longer held.*: a\./);
});

test('says and writes nothing when there is nothing to do', async () => {
  await changedProject();
  await sync();
  const before = everything();
  expect([await sync(), everything()]).toEqual([{ exit: 0, stdout: '', stderr: '' }, before]);
});

test("a worktree's hold outlasts a rejection that is made and taken back in another", async () => {
  await changedProject(WORKTREES);
  define('/tree', 'a', 'theirs');
  await sync('/tree');
  await capture((context) => reject(context, ['a']));
  await sync('/tree');
  await capture((context) => approve(context, ['a'], {}));
  expect(localIn('/tree').disabledMcpjsonServers).toContain('a');
});

test("a session's --settings neither stands in for a hold nor releases one", async () => {
  await changedProject();
  const withFlag = () => capture(guardSync, { settings: '{"disabledMcpjsonServers":["a"]}' });
  expect([(await withFlag()).stdout, (await withFlag()).stdout]).toEqual([expect.stringContaining('Held a'), '']);
});

test('fails where a hold would not count, or a server cannot be named', async () => {
  await changedProject();
  given({ [LOCAL]: '{ /* skipped by Claude Code */ }' });
  await expect(sync()).rejects.toThrow(`Claude Code skips ${LOCAL}`);
  given({ [LOCAL]: {} });
  vol.writeFileSync(MCP, Buffer.from('{"mcpServers":{"é":{}}}', 'latin1'));
  expect(await sync()).toMatchObject({ exit: 1, stderr: expect.stringContaining('cannot be held') });
});

const NAMES = ['a', 'b', 'a.b', 'a_b'];
const ANSWERS = {
  approve: (context: Context, name: string) => approve(context, [name], {}),
  reject: (context: Context, name: string) => reject(context, [name]),
  remove: (context: Context, name: string) => remove(context, name, 'project'),
  resetOne: (context: Context, name: string) => resetProjectChoices(context, { names: [name] }),
  reset: (context: Context) => resetProjectChoices(context),
};
const step = fc.record({
  action: fc.constantFrom('edit', 'edit', 'sync', 'sync', 'sync', 'approve', ...Object.keys(ANSWERS)),
  cwd: fc.constantFrom('/app', '/tree'),
  name: fc.constantFrom(...NAMES),
  version: fc.constantFrom('1', '2'),
});

/** The servers of a folder that some settings stop. */
const stoppedIn = (folder: string, settings: object) =>
  Object.entries(serversIn(folder)).flatMap(([name, { command }]) => (stops(settings, name, [command]) ? [name] : []));

function rejectionsIn(folder: string, whose: 'held' | 'own') {
  const { disabledMcpjsonServers: names = [], deniedMcpServers: rules = [] } = localIn(folder);
  const isKept = (name: string) => names.includes(`mcpctl-hold:${name}`) === (whose === 'held');
  return {
    disabledMcpjsonServers: names.filter((name: string) => !name.startsWith('mcpctl-hold:') && isKept(name)),
    // Nobody but a hold writes a deny rule here.
    deniedMcpServers: whose === 'held' ? rules : [],
  };
}

async function blockedIn(cwd: string) {
  let blocked: string[] = [];
  await capture((context) => ((blocked = stoppedIn(cwd, withGate({}, gatePolicy(load(context))))), 0), { cwd });
  return blocked;
}

test('after any edits, answers and syncs, what is held is what the gate would block', async () => {
  const seen = new Set<string>();
  await fc.assert(
    fc.asyncProperty(fc.boolean(), fc.array(step, { minLength: 6, maxLength: 14 }), async (isBlanket, steps) => {
      vol.reset();
      given({ ...TRUSTED, ...WORKTREES, [USER]: { enableAllProjectMcpServers: isBlanket } });
      for (const folder of ['/app', '/tree']) for (const name of NAMES) define(folder, name, `${name}-1`);
      for (const { action, cwd, name, version } of steps) {
        const other = cwd === '/app' ? '/tree' : '/app';
        const heldThere = stoppedIn(other, rejectionsIn(other, 'held'));
        const own = ['/app', '/tree'].map((folder) => rejectionsIn(folder, 'own'));

        if (action === 'edit') define(cwd, name, `${name}-${version}`);
        else if (action === 'sync') seen.add((await sync(cwd)).stdout.split(' ')[0]!);
        else {
          await capture((context) => Reflect.get(ANSWERS, action)(context, name), { cwd }).catch((error) => {
            if (!isUserError(error)) throw error;
          });
        }

        const stillBlocked = heldThere.length > 0 ? await blockedIn(other) : [];
        const mustStay = heldThere.filter((each) => stillBlocked.includes(each));
        expect(stoppedIn(other, localIn(other))).toEqual(expect.arrayContaining(mustStay));
        if (action !== 'sync') continue;
        expect(['/app', '/tree'].map((folder) => rejectionsIn(folder, 'own'))).toEqual(own);
        const rejected = own.flatMap((each) => stoppedIn(cwd, each));
        const [blocked, held] = [await blockedIn(cwd), stoppedIn(cwd, rejectionsIn(cwd, 'held'))];
        const isOpen = (each: string) => !rejected.includes(each);
        expect(held.filter(isOpen)).toEqual(blocked.filter(isOpen));
        expect(blocked).toEqual(expect.arrayContaining(held));
      }
    }),
    // Each run is a dozen commands.
    { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns! / 4) },
  );
  expect([...seen].sort()).toEqual(['', 'Held', 'Released']);
});

test('masks all of a secret in a command that is held', async () => {
  given({
    '/home/.claude.json': {
      mcpServers: { db: { command: 'mine' } },
      projects: { '/app': { hasTrustDialogAccepted: true } },
    },
    '/app/.claude/agents/a.md': '---\nmcpServers:\n  - db: { command: db, args: [--password, correct horse] }\n---\n',
  });
  expect((await sync()).stdout).toContain('Held the server db --password [REDACTED]\n');
});
