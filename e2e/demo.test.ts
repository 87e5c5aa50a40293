import { expect, test } from '@jest/globals';
import { scratch } from './support/scratch.ts';
import { script } from './support/scripts.ts';
import { onTerminal } from './support/terminal.ts';

const DEMO = { program: script('demo.ts') };

test('the demo runs without a terminal', async () => {
  const { exit, stdout } = await scratch().run([], DEMO);
  expect([exit, stdout]).toEqual([0, expect.stringMatching(/docs: .* ✔ Connected[^]*Changed since you approved it/)]);
});

test('on a terminal, the demo opens the review', async () => {
  const terminal = onTerminal(scratch(), [], DEMO);
  await terminal.waitFor("❯ Don't trust");
  terminal.press('down', 'enter');
  await terminal.waitFor('❯ Decide later');
  terminal.press('up', 'up', 'enter');
  expect(await terminal.waitFor('have been reset')).toMatch(/telemetry: .* ✔ Connected/);
  expect(await terminal.exit).toBe(0);
});
