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

test('waits for a forked process that has closed its pipes', async () => {
  const cwd = folderOfPrograms({
    child: `trap '' INT; trap 'echo done > farewell; exit' TERM; echo ready; exec >&- 2>&-; while :; do sleep 1; done`,
  });
  const program = { command: './child & wait', args: [], env: { PATH: process.env.PATH }, cwd, shell: true };
  const group = await startProcessGroup(program, process.platform);
  await once(group.stdout, 'data');
  await group.stop();
  expect(readFileSync(join(cwd, 'farewell'), 'utf8')).toBe('done\n');
});

test("on Windows, has the system's own taskkill end the tree", async () => {
  const SystemRoot = folderOfPrograms({ 'System32/taskkill.exe': 'echo "$@" > "$SystemRoot/call"; kill -9 "$2"' });
  const group = await startIgnoring([], { SystemRoot }, 'win32');
  await group.stop();
  expect(readFileSync(join(SystemRoot, 'call'), 'utf8')).toBe(`/pid ${group.pid} /t /f\n`);
  expect(await group.ended).toMatchObject({ signal: 'SIGKILL' });
});
