import { spawn } from 'node:child_process';
import { expect, test } from '@jest/globals';
import crossSpawn from 'cross-spawn';
import { spawnerFor } from './spawner.ts';

test('only Windows needs cross-spawn', async () => {
  expect(await spawnerFor('win32')).toBe(crossSpawn);
  expect(await spawnerFor('darwin')).toBe(spawn);
});
