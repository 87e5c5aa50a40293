import { describe, expect, test } from '@jest/globals';
import { askSecret, confirm, pick, review, type Terminal } from './index.ts';
import { card, manyCards } from './testing/cards.ts';
import { fakeTerminal } from './testing/fake-terminal.ts';

const [UP, DOWN, ESC] = ['\u001b[A', '\u001b[B', '\u001b'];
const pasted = (text: string) => `\u001b[200~${text}\u001b[201~`;

/** The result of a prompt that gets all of `input` in one chunk. */
function given<Result>(input: string, ask: (terminal: Terminal) => Promise<Result>): Promise<Result> {
  const { stdin, terminal } = fakeTerminal();
  stdin.write(input);
  return ask(terminal);
}

describe('review', () => {
  const ask = (terminal: Terminal) => review({ cards: [card('a'), card('b')] }, terminal);

  test.each([
    ['keys that arrive together apply in order', `${DOWN}\r${UP}\r`, { a: 'approve', b: 'reject' }],
    ['pasted keys do nothing', `${DOWN}${pasted(`x\r${DOWN}\r`)}\r\r`, { a: 'later', b: 'later' }],
    ['lines typed ahead answer nothing', `${DOWN}\n${DOWN}\n${ESC}`, {}],
  ])('%s', async (_, input, answers) => {
    expect(await given(input, ask)).toMatchObject({ answers: new Map(Object.entries(answers)) });
  });

  test('Ctrl-C interrupts even amid text or an unfinished paste', async () => {
    expect(await given('abc\u0003def', ask)).toEqual({ kind: 'interrupted' });
    expect(await given('\u001b[200~abc\u0003', ask)).toEqual({ kind: 'interrupted' });
  });

  test('the end of input interrupts', async () => {
    const { stdin, terminal } = fakeTerminal();
    stdin.end(`${DOWN}\r`);
    expect(await ask(terminal)).toEqual({ kind: 'interrupted' });
  });

  test('with nothing to ask, it draws nothing', async () => {
    const { output, terminal } = fakeTerminal();
    expect(await review({ cards: [] }, terminal)).toMatchObject({ kind: 'answered', answers: new Map() });
    expect(output()).toBe('');
  });

  test('it leaves stdin unread and out of raw mode, and can be opened again', async () => {
    const { stdin, terminal } = fakeTerminal();
    for (const answer of ['\r\r', `${DOWN}${DOWN}\r`]) {
      stdin.write(answer);
      expect(await ask(terminal)).toMatchObject({ kind: 'answered' });
      expect([stdin.isRaw, stdin.isPaused(), stdin.listenerCount('data')]).toEqual([false, true, 0]);
    }
  });
});

test.each([
  ['\r', false],
  [`${DOWN}\r`, true],
  [`${UP}${UP}\r`, false],
  [`${DOWN}y\r`, false],
  [`${DOWN}${ESC}`, false],
  ['\u0003', 'interrupted'],
])('confirm takes %j for %s', async (input, result) => {
  expect(await given(input, (terminal) => confirm({ question: 'Go?', no: 'No', yes: 'Yes' }, terminal))).toBe(result);
});

describe('pick', () => {
  const askAmong = (amount: number) => (terminal: Terminal) =>
    pick({ title: 'Import', items: manyCards(amount).map(({ name }) => ({ label: name, detail: 'npx' })) }, terminal);

  test.each([
    ['\r', [0, 1, 2]],
    [`${DOWN} \r`, [0, 2]],
    [` ${UP}  \r`, [1, 2]],
    [ESC, []],
  ])('takes %j for %j', async (input, indexes) => {
    expect(await given(input, askAmong(3))).toEqual(indexes);
  });

  test('keeps the focused item of a long list in view', async () => {
    const { stdin, output, terminal } = fakeTerminal();
    terminal.stdout.on('data', (frame: string) => frame.includes('99 of 100 ticked') && stdin.write('\r'));
    stdin.write(`${UP} `);
    await askAmong(100)(terminal);
    expect(output()).toContain('❯ [ ] server-100');
  });
});

test.each([
  ['pä ss\r', { secret: 'pä ss' }],
  [`a${pasted('b c\r')}d\r`, { secret: 'ab cd' }],
  ['ab🔑\u007f\u007fc\r', { secret: 'ac' }],
  ['wrong\u0015right\r', { secret: 'right' }],
  [`abc${ESC}`, 'interrupted'],
])('askSecret takes %j for %j', async (input, result) => {
  expect(await given(input, (terminal) => askSecret('Secret:', terminal))).toEqual(result);
});
