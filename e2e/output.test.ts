import { describe, expect, test } from '@jest/globals';
import { MCP, mcpServers, PINS } from './support/files.ts';
import { MCPCTL } from './support/sandbox.ts';
import { scratch } from './support/scratch.ts';
import { onTerminal } from './support/terminal.ts';

describe('long output', () => {
  const many = { [MCP]: mcpServers(...Array.from({ length: 5000 }, (_, index) => `server-${index}`)) };
  const piped = (consumer: string, first = ':') => ({
    program: ['sh', '-c', `{ ${first}; "$@"; echo "exit $?" >&2; } | ${consumer}`, 'sh', ...MCPCTL],
  });

  test('arrives whole through a slow pipe, even one that does not block', async () => {
    // Another Node process makes the pipe that they share non-blocking, and dies before it can undo that.
    const sandbox = scratch({
      ...many,
      'unblock.cjs': "process.stdout._handle.setBlocking(false); process.kill(process.pid, 'SIGKILL');",
    });
    const slowReader = 'while IFS= read -r line; do echo "$line"; done';
    const { stdout, stderr } = await sandbox.run(['list'], piped(slowReader, '{ node ../unblock.cjs; } 2>/dev/null'));
    expect([stdout.split('\n').length, stderr]).toEqual([5003, 'exit 0\n']);
  });

  test('ends quietly under head', async () => {
    expect(await scratch(many).run(['list'], piped('head -n 1'))).toEqual({
      exit: 0,
      stdout: 'Checking MCP server health…\n',
      stderr: 'exit 0\n',
    });
  });
});

test.each([
  [{}, true],
  [{ NO_COLOR: '1' }, false],
])('on a terminal with %j, colour is %s', async (env, hasColor) => {
  const terminal = onTerminal(scratch({ [MCP]: mcpServers('a') }), ['list'], { env });
  await terminal.exit;
  expect(terminal.output.includes('\u001b[')).toBe(hasColor);
});

test('no command prints or pins a secret or a control character', async () => {
  const odd = '\u001b]0;x\u0007\u001b[2J\r\u009b\u202e';
  const leaky =
    'console.error(JSON.stringify([process.argv, process.env.API_KEY, process.env.DB, process.env.SHELL_TOKEN]), process.env.NOTE); process.exit(1)';
  const servers = (version: number) => ({
    [`local${odd}`]: {
      command: 'node',
      args: [
        'leaky.cjs',
        '--token',
        `s3cr3t-arg${version}`,
        '--api-key=s3cr3t-flag',
        'PASSWORD=s3cr3t-pair',
        'ghp_s3cr3t7Zk2Lw9Xc4Vb8Nm1',
        '${FROM_SHELL}',
        odd,
      ],
      env: {
        API_KEY: 's3cr3t-env two words',
        DB: 'postgres://me:s3cr3t-db@localhost/x',
        OTHER_KEY: '${UNSET:-s3cr3t-default}',
        ODBC: 'Driver=x;Pwd=s3cr3t-odbc;',
        NOTE: odd,
        [odd]: 'x',
      },
    },
    remote: {
      type: 'http',
      url: `http://me:s3cr3t-login@127.0.0.1:1/${odd}?token=s3cr3t-query${version}`,
      headers: { Authorization: 'Bearer s3cr3t-header', Cookie: 'a=s3cr3t-cookie; b=s3cr3t-second', [odd]: odd },
      headersHelper: `false --token s3cr3t-helper ${odd}`,
      oauth: { clientId: odd, clientSecret: 's3cr3t-client' },
    },
    missing: { command: `absent${odd}` },
    [`invalid${odd}`]: { command: 'x', env: { [odd]: 1, TOKEN: 's3cr3t-invalid' } },
  });
  const sandbox = scratch({
    [MCP]: { mcpServers: servers(1) },
    'project/leaky.cjs': leaky,
    'project/.claude/settings.json': { enabledMcpjsonServers: ['remote', odd] },
    'project/mcp.json': { mcpServers: servers(1) },
    '.mcp.json': '{"token": s3cr3t-broken',
  });
  sandbox.install('claude', '');
  let said = '';
  const run = async (...commands: string[][]) => {
    for (const args of commands) {
      const { stdout, stderr } = await sandbox.run(args, {
        env: { FROM_SHELL: 's3cr3t-expanded', SHELL_TOKEN: 's3cr3t-inherited' },
      });
      said += stdout + stderr + (sandbox.exists(PINS) ? sandbox.read(PINS) : '');
    }
  };
  const reading = [['list'], ['get', `local${odd}`], ['get', 'remote'], ['explain'], ['doctor']].flatMap((args) => [
    args,
    [...args, '--json'],
  ]);

  await run(['trust'], ['trust', '--yes'], ['approve', '--all'], ...reading);
  sandbox.write({ [MCP]: { mcpServers: servers(2) } });
  await run(
    ...reading,
    ['run', '-p'],
    ['doctor', '--fix'],
    ['approve', '--all'],
    ['disable', `local${odd}`],
    ['reject', `local${odd}`],
    ['reset-project-choices'],
  );
  await run(
    ['add', 'a', '-e', 'API_KEY=s3cr3t', '--', 'x', '--token', 's3cr3t', odd],
    ['add', '-t', 'http', 'b', 'http://me:s3cr3t@localhost/?token=s3cr3t', '-H', 'X-Key: s3cr3t', `X-Odd: ${odd}`],
    ['add', '-t', 'http', 'c', 'http://localhost', '-H', 'Authorization Bearer s3cr3t'],
    ['add', 'c', 'x', '--token=s3cr3t'],
    ['add', 'API_KEY=s3cr3t', 'x'],
    ['add', '-t', 'http', 'http://me:s3cr3t@localhost/?token=s3cr3t', 'c'],
    ['add-json', '{"env":{"TOKEN":"s3cr3t"}}', '{"command":"x"}'],
    ['add-json', 'd', '{"token": s3cr3t}'],
    ['remove', `local${odd}`],
    ['get', odd],
    [odd],
  );

  expect(said).toMatch(/Failed to connect — .*leaky\.cjs/);
  expect(said).toContain('changed since you approved it');
  expect(said).not.toContain('bug in mcpctl');
  expect(said.match(/.{0,60}s3cr3t.{0,20}/g)).toBeNull();
  expect(said.replaceAll('\n', '').match(/.{0,60}[\p{Cc}\p{Cf}]/gu)).toBeNull();
});

test('--version prints the version', async () => {
  expect((await scratch().run(['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});
