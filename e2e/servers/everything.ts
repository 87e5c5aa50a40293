// The protocol's reference server.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { REPOSITORY } from '../support/sandbox.ts';
import { whenTestEnds } from './loopback.ts';

const MAIN = join(REPOSITORY, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js');

export const EVERYTHING_OVER_STDIO = { command: process.execPath, args: [MAIN, 'stdio'] };

/** Starts it, and gives its entry. */
export async function everythingOver(type: 'http' | 'sse') {
  const execArgv = ['--require', join(REPOSITORY, 'e2e/servers/on-loopback.cjs')];
  const child = fork(MAIN, [type === 'http' ? 'streamableHttp' : 'sse'], { execArgv, env: {}, stdio: 'ignore' });
  whenTestEnds(() => child.kill('SIGKILL'));
  const [port] = await once(child, 'message');
  return { type, url: `http://127.0.0.1:${port}/${type === 'http' ? 'mcp' : 'sse'}` };
}
