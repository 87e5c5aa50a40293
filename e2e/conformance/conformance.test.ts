import { expect, test } from '@jest/globals';
import { runInProcess } from '../support/in-process.ts';
import { hasManagedFiles, readCases } from './case.ts';
import { play, type Runner } from './play.ts';

const builtBin: Runner = (sandbox, args, options) => sandbox.run(args, options);

// Only root can write to the real managed folder, and no environment variable moves it.
const withManagedFolder: Runner = async (sandbox, args, options) => {
  const result = await runInProcess(sandbox, args, options);
  return { ...result, stdout: result.stdout.replaceAll(sandbox.path('managed'), '/etc/claude-code') };
};

test.concurrent.each(readCases().map((c) => [c.name, c] as const))('%s', async (_, c) => {
  expect(await play(c, hasManagedFiles(c) ? withManagedFolder : builtBin)).toEqual([]);
});
