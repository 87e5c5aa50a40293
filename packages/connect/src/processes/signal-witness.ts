import { spawn } from 'node:child_process';

const ECHO_UNTIL_SIGNALLED = 'trap exit INT TERM HUP QUIT; read -r line && echo';

/**
 * Node does not say whom a signal was meant for. A witness is an idle shell in our process group: a signal to the whole
 * group, such as a terminal's Ctrl-C, ends it, while one to us alone leaves it able to answer.
 */
export interface SignalWitness {
  /** Can be asked once. */
  sawSignal(): Promise<boolean>;
  dismiss(): void;
}

export function startSignalWitness(): SignalWitness {
  const shell = spawn('/bin/sh', ['-c', ECHO_UNTIL_SIGNALLED], { env: {}, stdio: ['pipe', 'pipe', 'ignore'] });
  const verdict = new Promise<boolean>((resolve) => {
    shell.stdout.on('data', () => resolve(false));
    shell.on('error', () => resolve(false)).on('close', () => resolve(true));
  });
  shell.stdin.on('error', () => {});
  return {
    sawSignal() {
      shell.stdin.end('\n');
      return verdict;
    },
    dismiss: () => void shell.stdin.end(),
  };
}
