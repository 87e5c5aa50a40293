// `freeze` with the real npm, against a registry on loopback.
import { createServer } from 'node:http';
import { expect, test } from '@jest/globals';
import { listen } from './servers/loopback.ts';
import { TRUSTED } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';

const MCP = 'project/.mcp.json';
const VERSIONS = ['1.10.0', '1.9.0', '2.0.0', '3.0.0-rc.1'];
const npx = (spec: string) => ({ command: 'npx', args: ['-y', spec] });

async function withRegistry(files: object) {
  const server = createServer((request, response) => {
    const name = decodeURIComponent(request.url!.slice(1));
    const versions = Object.fromEntries(VERSIONS.map((version) => [version, { name, version }]));
    if (name === 'silent') return;
    response.writeHead(name === 'unknown' ? 404 : 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ name, versions, 'dist-tags': { latest: '2.0.0', next: '3.0.0-rc.1' } }));
  });
  const origin = await listen(server);
  return { server, origin, sandbox: scratch({ ...TRUSTED, 'home/.npmrc': `registry=${origin}/`, ...files }) };
}

test("changes only the versions, from a subfolder, and uses neither the repository's npm nor its .npmrc", async () => {
  const text = (a: string, b: string) =>
    `\uFEFF{"mcpServers": { // ours\r\n\t"a": {"command": "npx", "args": [ "-y", /* why */ "${a}", ]},\r\n\t"b": ${JSON.stringify(npx(b))}}}`;
  const { sandbox, origin } = await withRegistry({
    [MCP]: text('@acme/a@^1', 'b@next'),
    'project/sub/tmp/.keep': '',
    'project/package.json': {},
  });
  sandbox.git('project', 'init');
  sandbox.write({ 'project/.npmrc': `tag=next\n@acme:registry=${origin}/wrong/\nregistry=http://127.0.0.1:1/` });
  sandbox.install('../project/npm', 'process.exit(9)');
  sandbox.install('../project/node', 'process.exit(9)');
  const env = { PATH: `${sandbox.path('project')}:${sandbox.env.PATH}`, TMPDIR: sandbox.path('project/sub/tmp') };
  expect(await sandbox.run(['freeze'], { cwd: 'project/sub', env })).toMatchObject({ exit: 0 });
  expect(sandbox.read(MCP)).toBe(text('@acme/a@1.10.0', 'b@3.0.0-rc.1'));
  expect(sandbox.exists('home/.npm')).toBe(false);
});

test('one unknown package, or a registry that is gone, changes nothing', async () => {
  const mcp = { mcpServers: { a: npx('a'), b: npx('unknown') } };
  const { sandbox, server } = await withRegistry({ [MCP]: mcp });
  expect(await sandbox.run(['freeze'])).toMatchObject({
    exit: 1,
    stderr: expect.stringMatching(/1 package.*\n {2}unknown: .*Not Found/),
  });
  server.close();
  expect(await sandbox.run(['freeze', 'a'])).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining('ECONNREFUSED'),
  });
  expect(sandbox.json(MCP)).toEqual(mcp);
});

test('gives up on a silent registry, and without npm', async () => {
  const { sandbox } = await withRegistry({ [MCP]: { mcpServers: { a: npx('silent') } } });
  const failure = (cause: string) => ({ exit: 1, stderr: expect.stringContaining(cause) });
  expect(await sandbox.run(['freeze'], { env: { MCP_TIMEOUT: '200' } })).toMatchObject(
    failure('no answer within 200 ms'),
  );
  expect(await sandbox.run(['freeze'], { env: { PATH: sandbox.path('bin') } })).toMatchObject(
    failure('no npm on PATH'),
  );
});
