import { expect, test } from '@jest/globals';
import { given, MACHINE } from '../testing/memory.ts';

const { readSnapshot } = await import('../snapshot/snapshot.ts');

test.each([
  ['/app', '/app/tools/db.mjs'],
  ['/', '/tools/db.mjs'],
])('in %s, a path leads to its file or to none', (cwd, path) => {
  given({ [path]: 'one' });
  const found = readSnapshot({ ...MACHINE, cwd }).filesAt([path, `${path}.js`, `${path}/index.js`]);
  expect(found.get(path)).toEqual([{ path: 'tools/db.mjs', isWay: false }]);
  expect([found.get(`${path}.js`), found.get(`${path}/index.js`)]).toEqual([[], []]);
});
