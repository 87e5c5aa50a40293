import { fstatSync, realpathSync, writeSync } from 'node:fs';
import { homedir } from 'node:os';
import { isatty } from 'node:tty';
import { managedFolderOn, type Host } from '@mcpctl/commands';
import { errorCode, joinEnvironments, UserError } from '@mcpctl/core';

const DESCRIPTORS = { stdin: 0, stdout: 1, stderr: 2 } as const;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

export function processHost(): Host {
  return {
    get cwd(): string {
      try {
        return process.cwd();
      } catch {
        throw new UserError('The working folder no longer exists.');
      }
    },
    home: homedir(),
    // A copy, as each read of `process.env` is a call into the runtime.
    env: joinEnvironments(process.platform, process.env),
    platform: process.platform,
    managedFolder: managedFolderOn(process.platform),
    // The executable holds its own script.
    self: process.versions.bun ? [process.execPath] : [process.execPath, realpathSync.native(process.argv[1] ?? '')],
    uid: process.getuid?.(),
    write,
    // Loading `node:tty` takes 2 ms, which a pipe or a file is spared.
    isTerminal: (stream) => fstatSync(DESCRIPTORS[stream]).isCharacterDevice() && isatty(DESCRIPTORS[stream]),
    streams: () => process,
    onSignal: (handler) => {
      for (const signal of SIGNALS) process.on(signal, handler);
      return () => SIGNALS.forEach((signal) => process.off(signal, handler));
    },
  };
}

/** Returns only when all is written. `process.stdout` takes 3 ms to set up, and drops what is pending at exit. */
function write(stream: 'stdout' | 'stderr', text: string): void {
  // Only Node's own stream writes Unicode to a Windows console.
  if (process.platform === 'win32') return void process[stream].write(text);
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length;) {
    try {
      done += writeSync(DESCRIPTORS[stream], bytes, done);
    } catch (error) {
      const code = errorCode(error);
      if (code === 'EAGAIN') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
      // The reader has seen enough, as `head` does; or there is nowhere left to complain.
      else if (code === 'EPIPE' || stream === 'stderr') return;
      else throw new UserError(`Cannot write the output (${code}).`);
    }
  }
}
