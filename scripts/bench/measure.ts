import { existsSync } from 'node:fs';
import { spawn } from '@lydell/node-pty';
import type { Sandbox } from '../../e2e/support/sandbox.ts';
import { QUIET_CLAUDE } from '../claude.ts';

const GNU_TIME = '/usr/bin/time';

export interface Subject {
  readonly sandbox: Sandbox;
  /** The program, then its arguments. */
  readonly command: readonly string[];
  readonly output: RegExp;
  readonly onTerminal?: boolean;
  /** Puts the files back as they were. */
  readonly prepare: () => void;
}

/** Milliseconds from starting the process to its end, or on a terminal to its output. */
export async function time(subject: Subject): Promise<number> {
  subject.prepare();
  const start = performance.now();
  const end = await (subject.onTerminal ? untilOutput(subject) : untilExit(subject, []));
  return end - start;
}

/** The largest resident size of any one process, in MB. Needs GNU time. */
export async function peakMemory(subject: Subject): Promise<number | undefined> {
  if (subject.onTerminal || process.platform !== 'linux' || !existsSync(GNU_TIME)) return undefined;
  subject.prepare();
  await untilExit(subject, [GNU_TIME, '--quiet', '--format=%M', `--output=${subject.sandbox.path('memory')}`]);
  return Number(subject.sandbox.read('memory')) / 1024;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

async function untilExit({ sandbox, command, output }: Subject, wrapper: readonly string[]): Promise<number> {
  const { stdout, stderr } = await sandbox.run([], { program: [...wrapper, ...command], env: QUIET_CLAUDE });
  const end = performance.now();
  if (!output.test(stdout + stderr)) {
    throw new Error(`${command.join(' ')} printed:\n${(stdout + stderr).slice(0, 2000)}`);
  }
  return end;
}

function untilOutput({ sandbox, command: [program = '', ...args], output }: Subject): Promise<number> {
  const terminal = spawn(program, args, {
    cwd: sandbox.path('project'),
    env: { ...sandbox.env, ...QUIET_CLAUDE },
    cols: 100,
    rows: 30,
  });
  let seen = '';
  let end: number | undefined;
  terminal.onData((text) => {
    seen += text;
    if (end !== undefined || !output.test(seen)) return;
    end = performance.now();
    terminal.kill('SIGKILL');
  });
  return new Promise((resolve, reject) => {
    terminal.onExit(() =>
      end === undefined ? reject(new Error(`${program} ${args.join(' ')} printed:\n${seen}`)) : resolve(end),
    );
  });
}
