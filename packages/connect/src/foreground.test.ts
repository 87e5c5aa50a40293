import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { runInForeground } from './foreground.ts';

const HOST = fileURLToPath(new URL('testing/foreground-host.ts', import.meta.url));

function run(command: string, args: string[], platform = process.platform) {
  return runInForeground({ command, args, env: {}, cwd: '.', platform, onSignal: () => () => {} });
}

test.each(['linux', 'win32'] as const)('gives the exit status, or the fatal signal, on %s', async (platform) => {
  expect(await run('/bin/sh', ['-c', 'exit 5'], platform)).toEqual({ code: 5 });
  expect(await run('/bin/sh', ['-c', 'kill $$'], platform)).toEqual({ signal: 'SIGTERM' });
});

test('names a program that cannot be started', async () => {
  await expect(run('/no/such/claude', [])).rejects.toThrow('Cannot run /no/such/claude: command not found.');
});

test('the child gets each signal once, whether it was sent to the group or to us alone', async () => {
  const host = spawn(process.execPath, ['--import', 'tsx', HOST], { detached: true });
  const lines = createInterface({ input: host.stdout })[Symbol.asyncIterator]();
  const nextLine = async () => (await lines.next()).value;
  const send = async (target: number, signal: NodeJS.Signals) => {
    const handled = once(host.stderr, 'data');
    process.kill(target, signal);
    await handled;
    return nextLine();
  };
  const pid = host.pid!;
  try {
    expect(await nextLine()).toBe('ready');
    expect(await send(-pid, 'SIGINT')).toBe('SIGINT');
    expect(await send(pid, 'SIGHUP')).toBe('SIGHUP');
    expect(await send(pid, 'SIGINT')).toBe('SIGINT');
    expect(await send(pid, 'SIGTERM')).toBe('SIGTERM');
    expect(await nextLine()).toBe('{"code":7}');
  } finally {
    host.stdin.end();
  }
});
