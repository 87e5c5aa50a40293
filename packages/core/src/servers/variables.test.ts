import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { decide } from '../decide.ts';
import { launchOf } from './launch.ts';
import { textOf } from '../testing/arbitraries.ts';
import { snapshotOf } from '../testing/world.ts';
import { expand, unsetVariables } from './variables.ts';

const env = { A: '${B}', B: '$&', EMPTY: '' };

test.each([
  ['${A}', '${B}'],
  ['${B}', '$&'],
  ['${EMPTY:-x}|${UNSET:-x}|${UNSET}', '|x|${UNSET}'],
  ['${constructor}', '${constructor}'],
  ['${UNSET:-${B}}', '${B}'],
])('%s expands to %s', (text, expected) => {
  expect(expand(text, env)).toBe(expected);
});

test('expansion agrees with a character-by-character reading of the rule', () => {
  const byHand = (text: string): string => {
    if (text === '') return '';
    const [reference, name = '', fallback] = /^\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/.exec(text) ?? [];
    if (reference === undefined) return text[0] + byHand(text.slice(1));
    return (new Map(Object.entries(env)).get(name) ?? fallback ?? reference) + byHand(text.slice(reference.length));
  };
  fc.assert(
    fc.property(
      textOf('${', '}', ':-', 'A', 'B', 'EMPTY', 'X', '$', '1'),
      (text) => expand(text, env) === byHand(text),
    ),
  );
});

test('each unset variable is named once', () => {
  expect(
    unsetVariables({ type: 'stdio', command: '${X}', args: ['${X}${A}${Y:-y}'], env: { K: '${Z}' } }, env),
  ).toEqual(['X', 'Z']);
});

test("Claude Code's own token reaches no server", () => {
  const servers = { a: { command: 'a', args: ['${CLAUDE_CODE_OAUTH_TOKEN:-none}'] } };
  const decision = decide(snapshotOf({ servers, env: { CLAUDE_CODE_OAUTH_TOKEN: 'abc', KEPT: '1' } }));
  const launch = launchOf(decision.servers[0]!, decision);
  expect(launch).toMatchObject({ args: [''] });
  expect(launch).toHaveProperty('env', { KEPT: '1', CLAUDECODE: '1', CLAUDE_PROJECT_DIR: '/app' });
});
