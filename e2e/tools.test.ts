import { describe, expect, test } from '@jest/globals';
import { tooSlow, withServers } from './servers/checking.ts';
import { EVERYTHING_OVER_STDIO, everythingOver } from './servers/everything.ts';
import { except, httpServer, withPages } from './servers/http-server.ts';
import { runningProcesses, startedProcesses, stdioServer } from './servers/stdio.ts';
import { onTerminal } from './support/terminal.ts';

const tool = (name: string, description?: string) => ({ name, description, inputSchema: { type: 'object' } });
const paging = async (page: (cursor?: string) => object) => (await httpServer(withPages(page))).entry;
const lines = (...texts: string[]) => `${texts.join('\n')}\n`;

/** One tool on each page. The list may be changed later. */
const offering = (tools: unknown[]) =>
  paging((cursor = '0') => {
    const next = Number(cursor) + 1;
    return { tools: tools.slice(next - 1, next), nextCursor: next < tools.length ? String(next) : undefined };
  });

describe('listing', () => {
  test("gives the reference server's tools, the same over every transport", async () => {
    const [http, sse] = await Promise.all([everythingOver('http'), everythingOver('sse')]);
    const result = await withServers({ stdio: EVERYTHING_OVER_STDIO, http, sse }).run(['tools', '--json']);
    const { servers } = JSON.parse(result.stdout);
    expect(result).toMatchObject({ exit: 0, stderr: '' });
    expect(servers.stdio).toContainEqual(expect.objectContaining({ name: 'echo' }));
    expect(result.stdout).not.toContain('"dropped"');
    expect(servers).toEqual({ http: servers.stdio, sse: servers.stdio, stdio: servers.stdio });
  });

  test('reads every page, puts the largest first, and calls no tool', async () => {
    const pages = [[tool('small'), { name: 'odd' }], [tool('large', 'Reads a file.')]];
    const { entry, seen } = await httpServer(
      withPages((cursor) => (cursor ? { tools: pages[1] } : { tools: pages[0], nextCursor: 'more' })),
    );
    expect(await withServers({ empty: await offering([]), docs: entry }).run(['tools'])).toEqual({
      exit: 0,
      stderr: '',
      stdout: lines(
        'docs: 2 tools, 126 bytes, about 32 tokens; Claude Code would drop 1 more',
        '    bytes  ~tokens  tool   description',
        '       78       20  large  "Reads a file."',
        '       48       12  small',
        '       14        4  odd',
        '                      dropped: it has no valid inputSchema',
        '',
        'empty: 0 tools, 0 bytes, about 0 tokens',
        '',
        'Tokens are an estimate: one for every 4 bytes.',
      ),
    });
    expect(seen.slice(3).map(({ message }) => message.method)).toEqual(['tools/list', 'tools/list']);
  });

  test("spells out what is invisible in a server's text, and masks what it was given", async () => {
    const text = 'a\u001b[2J\n\u202e\u00a0\u{e0041}';
    const entry = await offering([tool(text, text), tool('leak', 'Uses hunter2hunter2')]);
    const sandbox = withServers({ docs: { ...entry, headers: { 'X-Api-Key': 'hunter2hunter2' } } });
    const [table, json] = await Promise.all([sandbox.run(['tools']), sandbox.run(['tools', '--json'])]);
    for (const { stdout } of [table, json]) {
      expect(stdout).toMatch(/^[ -~\n]+$/);
      expect(stdout).toContain(String.raw`"a\u001b[2J\n\u202e\u00a0\udb40\udc41"`);
      expect(stdout).toContain('"Uses [REDACTED]"');
    }
    expect(table.stdout).toContain('holds invisible characters');
    expect(JSON.parse(json.stdout).servers.docs[0].definition.description).toBe(text);
  });

  test('starts only what list would, and only the servers named', async () => {
    const sandbox = withServers(
      { one: stdioServer(), two: stdioServer() },
      { 'project/.mcp.json': { mcpServers: { waiting: stdioServer() } } },
    );
    const unread = expect.stringContaining('the tools of "waiting" were not read: ⏸ Pending approval');
    expect(await sandbox.run(['tools', 'waiting'])).toEqual({ exit: 1, stdout: '', stderr: unread });
    expect(await sandbox.run(['tools', 'one', 'three'])).toMatchObject({
      exit: 1,
      stderr: expect.stringContaining('No MCP server named "three"'),
    });
    expect(startedProcesses(sandbox)).toEqual([]);
    expect(await sandbox.run(['tools', 'one', 'one'])).toMatchObject({ exit: 0, stderr: '' });
    expect(startedProcesses(sandbox)).toHaveLength(1);
    expect(await sandbox.run(['tools'])).toMatchObject({ exit: 0, stderr: unread });
    expect(startedProcesses(sandbox)).toHaveLength(3);
    expect(runningProcesses(sandbox)).toEqual([]);
  });

  test('gives up on a list that has no end', async () => {
    const endless = (tools: unknown[]) => paging((cursor = '0') => ({ tools, nextCursor: `${Number(cursor) + 1}` }));
    const servers = {
      circle: await paging(() => ({ tools: [], nextCursor: 'again' })),
      pages: await endless([]),
      many: await endless(Array(2500).fill(tool('a'))),
      large: await endless([tool('a', 'x'.repeat(6_000_000))]),
      deep: await endless([tool('a'), JSON.parse(`${'['.repeat(300)}${']'.repeat(300)}`)]),
      fine: await offering([tool('a')]),
    };
    const { exit, stdout, stderr } = await withServers(servers).run(['tools']);
    expect({ exit, stdout }).toEqual({ exit: 1, stdout: expect.stringMatching(/^fine: 1 tool,/) });
    expect(stderr.match(/(?<=— ).*/g)).toEqual([
      'the pages of tools go round in a circle',
      'the server lists more than 1000 pages of tools',
      'the server lists more than 10000 tools',
      'the server sent a list of tools of more than 16 MiB',
      'a tool is nested more than 250 deep',
    ]);
  });

  test('waits for as long as --timeout says', async () => {
    const { entry } = await httpServer(except('tools/list', () => {}));
    const result = await withServers({ entry }).run(['tools', '--timeout', '1000']);
    expect(result).toMatchObject({ exit: 1, stderr: expect.stringContaining(tooSlow(1000)) });
  });

  test('shows its progress on a terminal', async () => {
    const run = onTerminal(withServers({ quick: stdioServer(), slow: stdioServer('hang') }), ['tools']);
    expect(await run.waitFor('1 of 2 checked')).toContain('waiting for slow');
    run.press('ctrlC');
    expect(await run.exit).toBe(130);
  });
});

describe('a record', () => {
  async function recorded(tools: unknown[]) {
    const sandbox = withServers({ docs: await offering(tools), other: await offering([tool('x')]) });
    const { stdout } = await sandbox.run(['tools', '--json']);
    sandbox.write({ 'project/tools.json': stdout });
    return {
      sandbox,
      stdout,
      compare: (...args: string[]) => sandbox.run(['tools', '--against', 'tools.json', ...args]),
    };
  }

  test('is the same in whatever order the tools and their fields come', async () => {
    const tools: unknown[] = [tool('b'), tool('a', 'First')];
    const { sandbox, stdout, compare } = await recorded(tools);
    tools.splice(0, 2, { inputSchema: { type: 'object' }, description: 'First', name: 'a' }, tool('b'));
    expect((await sandbox.run(['tools', '--json'])).stdout).toBe(stdout);
    expect(stdout).toContain('\n          "description": "First",\n          "inputSchema": {"type":"object"},\n');

    const resaved = `\ufeff// Reviewed\n${JSON.stringify(JSON.parse(stdout), null, '\t')}`.replaceAll('\n', '\r\n');
    sandbox.write({ 'project/tools.json': resaved });
    expect(await compare()).toEqual({ exit: 0, stderr: '', stdout: 'The tools that were read match tools.json.\n' });
  });

  test('shows what has been added, reworded and removed', async () => {
    const tools: unknown[] = [tool('read', 'Reads.'), tool('old')];
    const { compare } = await recorded(tools);
    const inputSchema = { type: 'object', properties: { to: {} } };
    tools.splice(0, 2, { ...tool('read', 'Reads\u200b.'), inputSchema }, { name: 'read', inputSchema });
    expect(await compare()).toEqual({
      exit: 1,
      stderr: '',
      stdout: lines(
        'docs: changed read',
        '  description:',
        '    - "Reads."',
        String.raw`    + "Reads\u200b."`,
        '  inputSchema.properties:',
        '    + {"to":{}}',
        'docs: added read',
        '  inputSchema:',
        '    + {"properties":{"to":{}},"type":"object"}',
        '  name:',
        '    + "read"',
        'docs: removed old',
      ),
    });
    const { changes } = JSON.parse((await compare('--json')).stdout);
    expect(changes[0].fields[0]).toEqual({ path: ['description'], before: 'Reads.', after: 'Reads\u200b.' });
    expect(await compare('other')).toMatchObject({ exit: 0 });
  });

  test('does not pass a server that could not be asked', async () => {
    const { sandbox, compare } = await recorded([tool('a')]);
    await sandbox.run(['disable', 'docs']);
    expect(await compare()).toMatchObject({
      exit: 1,
      stdout: expect.not.stringContaining('removed'),
      stderr: expect.stringContaining('the tools of "docs" were not read'),
    });
  });

  test.each([
    ['missing.json', ' does not exist'],
    ['other.json', ' is not a record of tools'],
    ['broken.json', ':1 '],
  ])('that cannot be used is refused before anything starts: %s', async (name, cause) => {
    const files = { 'project/other.json': { format: 1, servers: { docs: [7] } }, 'project/broken.json': '{"format' };
    const sandbox = withServers({ docs: stdioServer() }, files);
    const result = await sandbox.run(['tools', '--against', name]);
    expect(result).toEqual({ exit: 1, stdout: '', stderr: expect.stringContaining(name + cause) });
    expect(startedProcesses(sandbox)).toEqual([]);
  });
});

test('list and get count the tools that fit on one page, and keep the count out of the lines that scripts read', async () => {
  const sandbox = withServers({ one: await offering([tool('a')]), paged: await offering([tool('a'), tool('b')]) });
  const reports = (await sandbox.run(['list', '--json'])).stdout.trim().split('\n');
  expect(reports.map((line) => JSON.parse(line).toolCount)).toEqual([1, undefined]);
  expect((await sandbox.run(['get', 'one'])).stdout).not.toContain('Tools');
  expect(await onTerminal(sandbox, ['get', 'one']).waitFor('To remove')).toContain('✔ Connected\n  Tools: 1\n');
});
