import { expect, test } from '@jest/globals';
import { COMMANDS } from './command-table.ts';
import { completions } from './completion/candidates.ts';
import { command, entriesOf, isGroup } from './define/command.ts';
import { GLOBAL_OPTIONS } from './define/global-options.ts';
import { optional } from './define/operands.ts';
import { choice, flag, number, repeatable } from './define/options.ts';
import { pagesOf } from './help.ts';
import { findCommand } from './parsing/find-command.ts';
import { parseWords } from './parsing/parse-words.ts';
import { readOperands, readOptions } from './parsing/read-values.ts';

const TABLE = {
  lamp: () => ({
    about: 'Work the lamp',
    commands: {
      light: () =>
        command({
          about: 'Light it',
          operands: { room: optional({ placeholder: 'room', offers: () => ['hall'] }) },
          options: {
            dim: flag('Not fully'),
            colour: repeatable(choice(['red', 'green'], 'Mix this in', { short: 'c' })),
            for: number('minutes', 'How long'),
          },
          examples: [],
        }),
      probe: () => command({ about: 'For programs', isHidden: true, examples: [] }),
    },
  }),
};

function read(line, commands = TABLE) {
  const found = findCommand(line.split(' '), commands);
  const parsed = parseWords([...found.leading, ...found.words], found.command);
  if (parsed.error) throw parsed.error;
  return { ...readOperands(found.path, found.command, parsed), ...readOptions(found.command.options ?? {}, parsed) };
}

test.each([
  ['lamp light', { room: undefined, dim: false, colour: [], for: undefined }],
  ['lamp -C x light -c red hall -cgreen --dim --for=5', { room: 'hall', dim: true, colour: ['red', 'green'], for: 5 }],
  ['lamp probe', {}],
])('`%s` gives checked values', (line, values) => {
  expect(read(line)).toStrictEqual(values);
});

test.each([
  ['lamp lihgt', 'Unknown command "lamp lihgt". Did you mean "light"?'],
  ['lamp prob', 'Unknown command "lamp prob". See `mcpctl lamp --help`.'],
  ['lamp light -c blue -c red', '--colour takes one of red, green, but got "blue".'],
  ['lamp light --for 0', '--for takes a number of minutes above 0, but got "0".'],
  ['lamp light hall dim', 'Unexpected argument "dim". Did you mean "--dim"?'],
  ['lamp probe -- x', 'Unexpected argument "x".'],
])('`%s` is refused', (line, message) => {
  expect(() => read(line)).toThrow(message);
});

test.each([
  ['lamp ', ['light']],
  ['lamp light ', ['hall']],
  ['lamp light --co', ['--colour']],
  ['lamp light -c red -c g', ['green']],
])('`%s` completes', async (line, offered) => {
  expect(await completions({}, TABLE, line.split(' '))).toEqual(offered);
});

test("a group's help lists all but its hidden commands, and each has a page", async () => {
  const pages = Object.fromEntries(await pagesOf(TABLE));
  expect(pages.lamp).toMatch(/light +Light it/);
  expect(pages.lamp).not.toContain('probe');
  expect(pages['lamp light']).toContain('Usage: mcpctl lamp light [room]');
  expect(pages['lamp light']).toMatch(/-c, --colour +Mix this in \(repeatable\) +\[choices: "red", "green"\]/);
});

const leavesOf = (commands) =>
  entriesOf(commands).flatMap(([, entry]) => (isGroup(entry) ? leavesOf(entry.commands) : [entry]));

test('no command uses a name or a letter twice', () => {
  for (const { operands = {}, options = {} } of leavesOf(COMMANDS)) {
    const names = [options, GLOBAL_OPTIONS, operands].flatMap((parts) =>
      Object.entries(parts).flatMap(([name, { short }]) => (short ? [name, short] : [name])),
    );
    expect(names).toEqual([...new Set(names)]);
  }
});
