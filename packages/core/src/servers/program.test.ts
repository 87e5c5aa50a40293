import { expect, test } from '@jest/globals';
import { programOf } from './program.ts';

test.each([0, 1, 50_000])('finds the program behind %i more uses of cmd /c', (count) => {
  const wrappers = Array.from({ length: count }, () => ['/c', 'C:\\Windows\\cmd.exe']).flat();
  const args = [...wrappers, '/C', 'npx.cmd', 'docs'];
  expect(programOf({ command: 'cmd', args })).toEqual({ program: 'npx', args: ['docs'] });
});

test('takes cmd itself for the program if no other follows', () => {
  expect(programOf({ command: 'cmd', args: ['/c'] })).toEqual({ program: 'cmd', args: ['/c'] });
});
