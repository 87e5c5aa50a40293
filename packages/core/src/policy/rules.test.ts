import { expect, test } from '@jest/globals';
import { ruleList } from './rules.ts';

const running = (command: string) => ({ type: 'stdio' as const, command, args: [], env: {} });

test('a list is indexed again only for other values of the variables that it uses', () => {
  const list = [{ serverCommand: ['${TOOL:-none}'] }];
  const first = ruleList(list, 'deny', { TOOL: 'a' });
  expect(ruleList(list, 'deny', { TOOL: 'a', OTHER: 'x' })).toBe(first);
  expect(ruleList(list, 'deny', { TOOL: 'b' }).matches('command', 's', running('b'))).toBe(true);
  expect(ruleList(list, 'deny', {}).matches('command', 's', running('none'))).toBe(true);
  expect(first.matches('command', 's', running('b'))).toBe(false);
});
