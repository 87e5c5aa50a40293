import { expect, test } from '@jest/globals';
import { CONNECTED, failed, statusOf, until, withServers } from './servers/checking.ts';
import { httpServer, sendJson } from './servers/http-server.ts';
import { runningProcesses, startedProcesses, STDIO_SERVER } from './servers/stdio.ts';

test("its headers are laid over the entry's, whatever their case", async () => {
  const { entry, seen } = await httpServer();
  const headersHelper = `printf '{"x-team": "%s"}' "$CLAUDE_CODE_MCP_SERVER_NAME"`;
  expect(await statusOf({ ...entry, headers: { 'X-Team': 'blue', 'X-Kept': 'yes' }, headersHelper })).toBe(CONNECTED);
  expect(seen[0]?.headers).toMatchObject({ 'x-team': 'server', 'x-kept': 'yes' });
});

test('its headers are masked where a server quotes them', async () => {
  const { entry } = await httpServer(({ headers }, response) => sendJson(response, 500, { error: headers['x-id'] }));
  const headersHelper = `echo '{"X-Id": "hunter2hunter2"}'`;
  expect(await statusOf({ ...entry, headersHelper })).toBe(failed('HTTP 500: [REDACTED]'));
});

test('a refusal of its Authorization header is a failure, not a call to sign in', async () => {
  const { entry } = await httpServer((_, response) => response.writeHead(403).end());
  expect(await statusOf({ ...entry, headersHelper: `echo '{"authorization": "Bearer x"}'` })).toBe(
    failed('HTTP 403: the server refused the configured Authorization header'),
  );
});

test.each([
  [`echo '{"X-Team": "red"}'; echo hunter2 >&2; exit 2`, 'it exited with status 2'],
  ['echo hunter2', 'it did not print JSON'],
  [`echo '{"X-Team": 1}'`, 'it did not print an object of strings'],
  ['yes', 'it printed more than 1 MiB'],
  ['sleep 600', 'no answer within 10000 ms'],
])("after `%s` the entry's headers alone are used", async (headersHelper, cause) => {
  const { entry, seen } = await httpServer();
  const sandbox = withServers({ docs: { ...entry, headers: { 'X-Team': 'blue' }, headersHelper } });
  const { stdout, stderr } = await sandbox.run(['list']);
  expect(stdout).toContain(CONNECTED);
  expect(stderr).toContain(`the headersHelper of "docs" gave no headers: ${cause}.`);
  expect(stderr).not.toContain('hunter2');
  expect(seen[0]?.headers).toMatchObject({ 'x-team': 'blue' });
});

test('one that hangs is ended on SIGINT, and the server is not contacted', async () => {
  const { entry, seen } = await httpServer();
  const sandbox = withServers({
    docs: { ...entry, headersHelper: `cd {ROOT}/project; node '${STDIO_SERVER}' stubborn` },
  });
  const { child, done } = sandbox.start(['list']);
  await until(() => startedProcesses(sandbox).length > 0);
  child.kill('SIGINT');
  await done;
  expect(runningProcesses(sandbox)).toEqual([]);
  expect(seen).toEqual([]);
});
