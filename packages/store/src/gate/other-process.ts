import { spawnSync } from 'node:child_process';
import { readFileSync, readlinkSync } from 'node:fs';
import { UserError } from '@mcpctl/core';
import { causeOf } from '../files/system-errors.ts';

/** The working folder and the command line of the Claude Code that runs the policy helper, which tells it neither. */
export function describeProcess(pid: number, platform: NodeJS.Platform): { cwd: string; words: string[] } {
  if (platform === 'darwin') {
    const output = (program: string, ...args: string[]): string =>
      spawnSync(program, args, { encoding: 'utf8' }).stdout ?? '';
    const cwd = /^n(.+)$/m.exec(output('/usr/sbin/lsof', '-a', '-p', String(pid), '-d', 'cwd', '-Fn'))?.[1];
    if (cwd === undefined) throw new UserError(`Cannot find the working folder of process ${pid}.`);
    return { cwd, words: output('/bin/ps', '-ww', '-o', 'args=', '-p', String(pid)).trim().split(' ') };
  }
  try {
    return {
      cwd: readlinkSync(`/proc/${pid}/cwd`),
      words: readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0').slice(0, -1),
    };
  } catch (error) {
    throw new UserError(`Cannot find the working folder of process ${pid}: ${causeOf(error)}.`);
  }
}
