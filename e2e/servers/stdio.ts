import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Sandbox } from '../support/sandbox.ts';

export const STDIO_SERVER = fileURLToPath(new URL('stdio-server.mjs', import.meta.url));

/** An entry for `stdio-server.mjs`. */
export function stdioServer(...faults: string[]) {
  return { command: process.execPath, args: [STDIO_SERVER, ...faults] };
}

export function startedProcesses(sandbox: Sandbox): string[] {
  return sandbox.exists('project/pids') ? sandbox.read('project/pids').split('\n').filter(Boolean) : [];
}

/** A zombie is not counted: it has ended, and in a container nobody may ever collect it. */
export function runningProcesses(sandbox: Sandbox): string[] {
  return startedProcesses(sandbox).filter((pid) => {
    try {
      process.kill(Number(pid), 0);
      return process.platform !== 'linux' || !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
    } catch {
      return false;
    }
  });
}
