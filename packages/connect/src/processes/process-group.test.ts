import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { folderOfPrograms } from '../testing/folder.ts';
import { startProcessGroup } from './process-group.ts';

async function startIgnoring(signals: string[], env = {}, platform = process.platform) {
  const script = `for (const name of ${JSON.stringify(signals)}) process.on(name, () => {});
    setInterval(() => {}, 1000); console.log('ready');`;
  const group = await startProcessGroup({ command: process.execPath, args: ['-e', script], env, cwd: '.' }, platform);
  await once(group.stdout, 'data');
  return group;
}

test.each([
  ['SIGINT', []],
  ['SIGTERM', ['SIGINT']],
  ['SIGKILL', ['SIGINT', 'SIGTERM']],
])('goes as far as %s with a process that ignores %j', async (signal, ignored) => {
  const group = await startIgnoring(ignored);
  await group.stop();
  expect(await group.ended).toEqual({ code: null, signal });
});

test("on Windows, has the system's own taskkill end the tree", async () => {
  const SystemRoot = folderOfPrograms({ 'System32/taskkill.exe': 'echo "$@" > "$SystemRoot/call"; kill -9 "$2"' });
  const group = await startIgnoring([], { SystemRoot }, 'win32');
  await group.stop();
  expect(readFileSync(join(SystemRoot, 'call'), 'utf8')).toBe(`/pid ${group.pid} /t /f\n`);
  expect(await group.ended).toMatchObject({ signal: 'SIGKILL' });
});
