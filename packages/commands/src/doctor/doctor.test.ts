import { expect, test } from '@jest/globals';
import {
  capture,
  everything,
  given,
  installPrograms,
  LOCAL,
  MCP,
  memory,
  STATE,
  textOf,
  TRUSTED,
} from '../testing/harness.ts';

const { approve, doctor } = await import('../index.ts');

const docs = (fields: object = {}) => ({ mcpServers: { docs: { command: 'node', ...fields } } });

function healthy() {
  installPrograms('node');
  given({ ...TRUSTED, [MCP]: docs(), [LOCAL]: { enabledMcpjsonServers: ['docs'] } });
}

const pin = () => capture((context) => approve(context, ['docs'], {}));

/** Most of these tests write entries that nobody has pinned, so the note on that is skipped by default. */
async function findings(overrides = {}, fix = false, skip = ['unpinned-server']) {
  const { exit, stdout } = await capture((context) => doctor(context, { json: true, fix, skip }), overrides);
  const report = JSON.parse(stdout);
  const listed = (key: string, label: string) =>
    report[key].map(
      ({ check, file, line }: Record<string, string>) => `${label} ${check} ${file}${line ? `:${line}` : ''}`,
    );
  return [exit, ...listed('fixed', 'fixed'), ...listed('problems', 'problem'), ...listed('notes', 'note')];
}

test('a healthy project has no findings, and is not written to', async () => {
  healthy();
  await pin();
  const files = everything();
  expect(await capture((context) => doctor(context, { fix: true }))).toEqual({
    exit: 0,
    stdout: 'No problems.\n',
    stderr: '',
  });
  expect(everything()).toEqual(files);
});

test.each<[Record<string, unknown>, string]>([
  [{ '/home/.claude/settings.json': '{\n// note\n}' }, 'not-strict-json /home/.claude/settings.json:2'],
  [{ '/home/.claude/settings.json': { model: 5 } }, 'mistyped-setting /home/.claude/settings.json:2'],
  [{ '/.mcp.json': '{\n\n' }, 'broken-file /.mcp.json:3'],
  [{ '/.mcp.json': { other: 1 } }, 'no-mcp-servers /.mcp.json:1'],
  [{ '/app/.claude/settings.json': docs() }, 'misplaced-servers /app/.claude/settings.json:2'],
  [{ '/app/mcp.json': docs() }, 'misplaced-servers /app/mcp.json:2'],
  [{ '/home/.claude/mcp.json': docs().mcpServers }, 'misplaced-servers /home/.claude/mcp.json:2'],
  [{ [MCP]: { servers: docs().mcpServers, ...docs() } }, 'misplaced-servers /app/.mcp.json:2'],
  [{ [MCP]: docs({ args: 1 }) }, 'invalid-entry /app/.mcp.json:3'],
  [{ [MCP]: docs({ cwd: '.' }) }, 'ignored-field /app/.mcp.json:5'],
  [{ [MCP]: docs({ args: ['${UNSET}'] }) }, 'unset-variable /app/.mcp.json:3'],
  [{ [MCP]: docs({ transport: { toString: 1 } }) }, 'ignored-field /app/.mcp.json:5'],
  [{ [MCP]: docs({ enabled: false }) }, 'ignored-field /app/.mcp.json:5'],
  [{ [MCP]: docs({ disabledTools: ['drop'] }) }, 'ignored-field /app/.mcp.json:5'],
  [{ [MCP]: docs({ args: ['--watch', 'dist/gone.js'] }) }, 'script-not-found /app/.mcp.json:5'],
  [{ [MCP]: docs({ command: '~/bin/docs' }) }, 'unexpanded-text /app/.mcp.json:4'],
  [{ [MCP]: docs({ args: ['${A}'], env: { A: '${A}' } }) }, 'unset-variable /app/.mcp.json:3'],
  [
    { '/home/.claude/settings.json': { hooks: { PreToolUse: [{}] } } },
    'mistyped-setting /home/.claude/settings.json:3',
  ],
  [{ [MCP]: docs({ command: 'absent' }) }, 'command-not-found /app/.mcp.json:4'],
  [{ [MCP]: docs({ env: { A: 'b', API_KEY: 'abc' } }) }, 'literal-secret /app/.mcp.json:7'],
])('finds the problem in %j', async (files, finding) => {
  healthy();
  given(files);
  expect(await findings()).toEqual([1, `problem ${finding}`]);
});

test.each<[object, string]>([
  [{}, 'pending-server /app/.mcp.json:3'],
  [{ enabledMcpjsonServers: ['docs', 'gone'] }, `stale-name ${LOCAL}:2`],
  [{ enableAllProjectMcpServers: true }, `blanket-approval ${LOCAL}:2`],
])('%j is only a note', async (local, finding) => {
  healthy();
  given({ [LOCAL]: local });
  expect(await findings()).toEqual([0, `note ${finding}`]);
});

test.each(['${env:DB}', '${input:key}', '${DB:-${PATH}/x}', '${DB-x}', '~/server.js', '--db=$DB_URL', '%APPDATA%\\x'])(
  '%s is never expanded',
  async (word) => {
    healthy();
    given({ [MCP]: docs({ args: [word] }) });
    expect(await findings()).toEqual([1, `problem unexpanded-text ${MCP}:5`]);
  },
);

test.each<object>([
  { args: ['--header', 'Authorization:${AUTH}', '$AUTH'], env: { AUTH: '${PATH}' } },
  { command: 'sh', args: ['-c', 'cd ~/x && exec node "$HOME/gone.js" ${1-x}'] },
  { args: ['server.js', 'gone.js'] },
  { args: ['-e', 'run()', 'gone.js'] },
  { args: ['--price=$5', 'a%20B%20c', 'a~/b'] },
  { disabled: false, enabled: true, transport: 'stdio', autoApprove: [], headers: {} },
])('raises no alarm for %j', async (fields) => {
  healthy();
  installPrograms('sh');
  given({ [MCP]: docs(fields), '/app/server.js': 'run()' });
  expect(await findings()).toEqual([0]);
});

test.each<[object, Record<string, unknown>, string]>([
  [{ args: ['${DB}'] }, { '/app/.claude/settings.json': { env: { DB: 'x' } } }, '/app/.claude/settings.json sets it'],
  [{ args: ['${DB}'] }, { '/home/.claude/settings.json': { env: { DB: 'x' }, model: 5 } }, 'skips that file'],
  [{ args: ['${DB}'] }, { '/app/.env': 'A=1\nexport DB=x' }, '/app/.env sets it'],
  [{ args: ['${path}'] }, {}, 'PATH is set'],
  [{ args: ['${workspaceFolder}/a.js'] }, {}, 'Only editors'],
  [{ args: ['/Users/sam/tool/index.js'] }, {}, "someone else's machine"],
  [{ command: 'node server.js' }, {}, 'No shell splits'],
  [{ command: './start' }, { '/app/start': '' }, 'chmod +x'],
  [{ env: { PATH: '/opt' } }, {}, 'replaces yours'],
  [{ command: undefined, serverUrl: 'https://host' }, {}, 'Rename "serverUrl"'],
])('the remedy for %j with %j fits the cause', async (fields, files, remedy) => {
  healthy();
  given({ [MCP]: docs(fields), ...files });
  expect((await capture((context) => doctor(context, {}))).stdout).toContain(remedy);
});

test('says from which folder a relative script would be found', async () => {
  healthy();
  given({ [MCP]: docs({ args: ['server.js'] }), '/app/server.js': '', '/app/sub/file': '' });
  expect((await capture((context) => doctor(context, {}), { cwd: '/app/sub' })).stdout).toContain('only from /app.');
});

test('--skip leaves out a check and its fix, and takes only the name of a check', async () => {
  healthy();
  given({ [MCP]: docs({ args: ['${UNSET}'] }), '/home/.claude/settings.json': '{"model": "opus",}' });
  const files = everything();
  const skipping = (...skip: string[]) => capture((context) => doctor(context, { fix: true, skip }));
  expect((await skipping('unset-variable', 'not-strict-json')).exit).toBe(0);
  await expect(skipping('unset-variables')).rejects.toThrow('Did you mean "unset-variable"?');
  expect(everything()).toEqual(files);
});

test('reports a broken .claude.json with the rest', async () => {
  healthy();
  given({ [STATE]: '{' });
  expect(await findings()).toEqual([1, `problem broken-file ${STATE}:1`, `note pending-server ${MCP}:3`]);
});

test('on Windows, finds one folder under several keys', async () => {
  given({ [STATE]: { projects: { '/app': {}, '\\app': {} } } });
  expect(await findings({ platform: 'win32' })).toEqual([1, `problem split-project ${STATE}:4`]);
});

test('--fix withdraws a changed approval even if another fix cannot be written', async () => {
  healthy();
  await pin();
  given({ [MCP]: docs({ args: ['new'] }), '/elsewhere': '{"model": "opus",}' });
  memory.symlinkSync('/elsewhere', '/app/.claude/settings.json');
  expect(await findings({}, true)).toEqual([
    1,
    `fixed changed-server ${LOCAL}`,
    'problem not-strict-json /app/.claude/settings.json:1',
    `note pending-server ${MCP}:3`,
  ]);
  expect(textOf('/elsewhere')).toBe('{"model": "opus",}');
});

test('--fix still fails where another file approves the changed server', async () => {
  healthy();
  await pin();
  given({ [MCP]: docs({ args: ['new'] }), '/home/.claude/settings.json': { enabledMcpjsonServers: ['docs'] } });
  expect(await findings({}, true)).toEqual([1, `fixed changed-server ${LOCAL}`, `problem changed-server ${MCP}:3`]);
});

test('notes an approval with no pin, and a package with no exact version', async () => {
  healthy();
  installPrograms('npx');
  given({ [MCP]: docs({ command: 'npx', args: ['docs@latest'] }) });
  expect(await findings({}, false, [])).toEqual([0, `note unpinned-server ${MCP}:3`, `note floating-package ${MCP}:3`]);
  given({ [MCP]: docs({ command: 'npx', args: ['docs@1.2.3'] }) });
  await pin();
  expect(await findings({}, false, [])).toEqual([0]);
});

test('shows only the start of a long change', async () => {
  healthy();
  await pin();
  given({ [MCP]: docs({ env: Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`V${index}`, '1'])) }) });
  expect((await capture((context) => doctor(context, {}))).stdout).toMatch(/V19=1\n +… `mcpctl explain docs` shows/);
});
