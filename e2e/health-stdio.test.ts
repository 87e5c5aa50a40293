import { constants } from 'node:os';
import { describe, expect, test } from '@jest/globals';
import { CONNECTED, failed, statuses, statusOf, toolsFailed, tooSlow, until, withServers } from './servers/checking.ts';
import { EVERYTHING_OVER_STDIO } from './servers/everything.ts';
import { runningProcesses, startedProcesses, stdioServer } from './servers/stdio.ts';

const MIB = 1024 * 1024;
const TOO_LARGE = 'the server sent a message of more than 16 MiB';

describe('connecting', () => {
  test('reaches the reference server', async () => {
    expect(await statusOf(EVERYTHING_OVER_STDIO)).toBe(CONNECTED);
  });

  test('starts a server once, and again only if it exits on discovery', async () => {
    const sandbox = withServers({ plain: stdioServer(), touchy: stdioServer('exit-on-discovery') });
    expect(await statuses(sandbox)).toEqual({ plain: CONNECTED, touchy: CONNECTED });
    expect(startedProcesses(sandbox)).toHaveLength(3);
  });

  test('asks again when a server of the new protocol was too slow for discovery', async () => {
    expect(await statusOf(stdioServer('late-and-modern'))).toBe(CONNECTED);
  });

  test('takes an odd tool beside a good one in the new protocol too', async () => {
    expect(await statusOf(stdioServer('modern'))).toBe(CONNECTED);
  });

  test('runs twenty servers at once', async () => {
    const names = Array.from({ length: 20 }, (_, index) => `s${index}`);
    const sandbox = withServers(Object.fromEntries(names.map((name) => [name, stdioServer('wait-for=20')])));
    expect(Object.entries(await statuses(sandbox))).toEqual(names.map((name) => [name, CONNECTED]));
  });
});

describe('a failure says why', () => {
  test('for a command that cannot start', async () => {
    const servers = {
      missing: { command: '${WHERE}/server' },
      text: { command: '{ROOT}/project/notes.txt' },
      url: { command: 'https://127.0.0.1/mcp' },
      nul: { command: 'node', args: ['a\0b'] },
    };
    const sandbox = withServers(servers, { 'project/notes.txt': '' });
    expect(await statuses(sandbox, { env: { WHERE: '/private/place' } })).toEqual({
      missing: failed('command not found'),
      text: failed('the command is not executable'),
      url: failed('command not found; it is a URL, which needs a remote transport'),
      nul: failed('the command is empty, or it, an argument or a variable holds a NUL character'),
    });
  });

  test('with the exit status and the end of stderr, less secrets, colours and stack frames', async () => {
    const log = 'log=\u001b[31mError:\u001b[0m bad key ${KEY}\n    at main (server.js:1:1)\nBye';
    expect(await statusOf(stdioServer(log, 'crash'), { KEY: 'hunter2hunter2' })).toBe(
      failed('the server exited with status 3; stderr: Error: bad key ${KEY} Bye'),
    );
  });

  test('with what the server printed on stdout in place of messages', async () => {
    const print = 'print={"jsonrpc":"2.0","method":"hello"}\nusage: give a subcommand, not ${KEY}';
    expect(await statusOf(stdioServer(print, 'log=Bye', 'crash'), { KEY: 'hunter2hunter2' })).toBe(
      failed('the server exited with status 3; stdout: usage: give a subcommand, not ${KEY}; stderr: Bye'),
    );
  });

  test('when only the tools fail', async () => {
    const sandbox = withServers({ exits: stdioServer('exit-on-tools'), invalid: stdioServer('bad-tools') });
    expect(await statuses(sandbox)).toEqual({
      exits: toolsFailed('the server exited with status 4'),
      invalid: toolsFailed('the answer is not valid MCP'),
    });
  });
});

describe('floods', () => {
  test('a message may take 16 MiB and no more', async () => {
    const sandbox = withServers({
      fits: stdioServer(`tools-bytes=${16 * MIB - 1000}`),
      over: stdioServer(`tools-bytes=${16 * MIB}`),
      endless: stdioServer('flood-one-line', 'hang'),
    });
    expect(await statuses(sandbox)).toEqual({
      fits: CONNECTED,
      over: toolsFailed(TOO_LARGE),
      endless: failed(TOO_LARGE),
    });
  });

  test('of stray lines and of stderr end at the time limit, in little memory', async () => {
    const sandbox = withServers({ out: stdioServer('flood-lines', 'hang'), err: stdioServer('flood-stderr', 'hang') });
    const { out, err } = await statuses(sandbox, {
      env: { MCP_TIMEOUT: '1000', NODE_OPTIONS: '--max-old-space-size=64' },
    });
    expect(out).toMatch(new RegExp(`${tooSlow(1000)}(; stdout: .{1,301})?$`));
    expect(err).toMatch(new RegExp(`${tooSlow(1000)}(; stderr: .{1,301})?$`));
  });

  test('of stray lines do not keep an answer from being heard', async () => {
    expect(await statusOf(stdioServer('flood-lines', 'flood-stderr'))).toBe(CONNECTED);
  });

  test('of requests end the check', async () => {
    expect(await statusOf(stdioServer('flood-pings'))).toMatch(/— the server sent a flood of requests(;|$)/);
  });
});

describe('nothing is left running', () => {
  test('after a check, though the server and its child ignore signals', async () => {
    const sandbox = withServers({ server: stdioServer('stubborn', 'fork') });
    expect(await statuses(sandbox)).toEqual({ server: CONNECTED });
    expect(startedProcesses(sandbox)).toHaveLength(2);
    expect(runningProcesses(sandbox)).toEqual([]);
  });

  test('after a crash that leaves a child holding the pipes', async () => {
    const sandbox = withServers({ server: stdioServer('fork', 'crash') });
    expect(await statuses(sandbox)).toEqual({ server: failed('the server exited with status 3') });
    expect(runningProcesses(sandbox)).toEqual([]);
  });

  test('after the time limit', async () => {
    const sandbox = withServers({ server: stdioServer('stubborn', 'hang') });
    expect(await statuses(sandbox, { env: { MCP_TIMEOUT: '500' } })).toEqual({
      server: failed(tooSlow(500)),
    });
    expect(runningProcesses(sandbox)).toEqual([]);
  });

  test.each(['SIGINT', 'SIGTERM', 'SIGHUP'] as const)('after %s, and no waiting server starts', async (signal) => {
    const sandbox = withServers({
      meek: stdioServer('hang'),
      tough: stdioServer('fork', 'hang'),
      waiting: stdioServer(),
    });
    const env = { MCP_SERVER_CONNECTION_BATCH_SIZE: '2', MCP_TIMEOUT: '600000' };
    const { child, done } = sandbox.start(['list'], { env });
    await until(() => startedProcesses(sandbox).length === 3);
    child.kill(signal);
    expect((await done).exit).toBe(128 + constants.signals[signal]);
    expect(startedProcesses(sandbox)).toHaveLength(3);
    expect(runningProcesses(sandbox)).toEqual([]);
  });
});
