import { describe, expect, test } from '@jest/globals';
import type { Answer, FieldChange, Review } from '@mcpctl/core';
import { renderToString } from 'ink';
import { widthOf } from '../text/width.ts';
import { card, manyCards, running } from '../testing/cards.ts';
import { layOutPages } from './page.ts';
import { ReviewScreen } from './review-screen.tsx';
import { screensOf } from './screens.ts';
import { open } from './state.ts';

function frame(
  review: Review,
  { index = 0, top = 0, width = 60, height = 23, answers = {} as Record<string, Answer>, isRevealed = false } = {},
) {
  const screen = screensOf(review)[index]!;
  const state = { ...open(screen, { trust: false, answers: new Map(Object.entries(answers)) }), top, isRevealed };
  const page = layOutPages(review, { width, height })(state);
  return renderToString(<ReviewScreen review={review} state={state} page={page} />, { columns: width });
}

function changed(...changes: FieldChange[]): Review {
  return { cards: [card('docs', { reason: 'changed', changes })] };
}

test('a server is shown under the answers so far', () => {
  const cards = ['docs', 'db', 'mail', 'search', 'web'].map((name) => card(name));
  expect(frame({ cards }, { index: 3, answers: { docs: 'approve', db: 'reject', mail: 'later' } })).toBe(`\
5 MCP servers  ✓ 1 approved  ✗ 1 rejected  ? 1 put off
✓ docs  ✗ db  ? mail  ▸ search  · web

── search (4 of 5) ─────────────────────────────────────────
This project asks to use this server:

  Command  npx search
  File     /shop/.mcp.json:3
────────────────────────────────────────────────────────────
  Approve       let it run in this project
  Approve all   this, 2 more and all future servers here
  Reject        keep it from running here
❯ Decide later  ask again next time

↑↓ move · Enter choose · ← back · Esc save and leave`);
});

test('the trust screen shows the servers that trust alone would start', () => {
  const cards = [card('docs', { reason: 'approved-on-trust' }), card('db')];
  expect(frame({ untrustedFolder: '/shop', cards })).toBe(`\
── Do you trust this folder? ───────────────────────────────
/shop

Trust lets the MCP servers that you approve start here. It
also lets Claude Code use this repository's settings and
hooks, which can run any command as you.

With trust, settings already approve 1 server:

  Name     docs
  Command  npx docs
  File     /shop/.mcp.json:3
────────────────────────────────────────────────────────────
❯ Don't trust        save nothing
  Trust this folder  then review 2 servers

↑↓ move · Enter choose · Esc leave`);
});

describe('a changed server', () => {
  test('shows each old value next to its new one', () => {
    const review = changed(
      { change: 'removed', label: 'Command', value: 'npx docs@1' },
      { change: 'removed', label: 'Env', value: 'SAFE=1' },
      { change: 'added', label: 'Command', value: 'npx docs' },
    );
    expect(frame(review)).toContain('- Command  npx docs@1\n+ Command  npx docs\n- Env      SAFE=1\n');
  });

  test('brings a small change in a long command into view', () => {
    const around = (word: string) => `run ${'a '.repeat(500)}${word}${' z'.repeat(500)}`;
    const review = changed(
      { change: 'removed', label: 'Command', value: around('old') },
      { change: 'added', label: 'Command', value: around('new') },
    );
    expect(frame(review)).toContain(`\
- Command  run a a a …a a a a old z z z z… z z z z
+ Command  run a a a …a a a a new z z z z… z z z z`);
  });

  test('says so if the change cannot be shown', () => {
    expect(frame(changed())).toContain('The change is in a part that is not shown');
  });
});

describe('long text', () => {
  const cards = [card('big', running(`${'x'.repeat(2 ** 21)} && end`)), ...manyCards(999)];

  test('says how much is out of sight, and scrolls to its end', () => {
    expect(frame({ cards })).toMatch(/── ↓ 42,7\d\d more lines: Space or PgDn ─/);
    expect(frame({ cards }, { top: Infinity })).toMatch(/&& end\n {2}File .+\n── ↑ 42,7\d\d above: PgUp ─/);
  });

  test.each([
    [120, 39],
    [60, 14],
    [60, 13],
    [28, 7],
  ])('leaves room for every choice in %d columns and %d rows', (width, height) => {
    const lines = frame({ cards }, { width, height }).split('\n');
    expect(lines).toHaveLength(height);
    expect(Math.max(...lines.map(widthOf))).toBe(width);
    expect(lines.join('\n')).toMatch(/↓ .+\n {2}Approve .+\n {2}Approve all .+\n {2}Reject .+\n❯ Decide later/);
  });

  test('goes below its label on a narrow terminal', () => {
    expect(frame({ cards: [card('docs')] }, { width: 28 })).toContain('  Command\n    npx docs\n');
  });

  test('in a name is given whole below the shortened title', () => {
    expect(frame({ cards: [card('n'.repeat(40))] })).toMatch(/── n{27}… ─[^]+Name +n{40}\n/);
  });
});

test('the strip follows the current server through a thousand', () => {
  const shown = frame({ cards: manyCards(1000) }, { index: 499 });
  expect(shown).toMatch(/^1,000 MCP servers\n.+\n.*▸ server-500 .*\n.+\+\d+\n\n── server-500 \(500 of 1,000\)/);
});

test('no text from a file reaches the terminal raw', () => {
  const text = 'a\u001b[2J\u202eb';
  const fields = [{ label: 'Env', value: text }];
  const hostile = { location: text, fields, changes: [{ ...fields[0]!, change: 'added' as const }] };
  const cards = [
    card(text, { ...hostile, reason: 'approved-on-trust' }),
    card(`${text}2`, { ...hostile, reason: 'changed' }),
  ];
  for (const index of [0, 1, 2]) {
    const shown = frame({ untrustedFolder: text, cards }, { index });
    expect(shown).toContain('a\\u001b[2J\\u202eb');
    expect(shown.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cf}]/u);
  }
});

describe('a changed script', () => {
  const review = (...lines: string[]): Review => ({
    cards: [card('db', { reason: 'changed', changes: [], diffs: [{ path: 'db.mjs', lines }], hint: 'A hint.' })],
  });

  test('shows a short diff first, and marks the rest of a wrapped line', () => {
    expect(frame(review('@@ -1,1 +1,1 @@', '-old', `+${'x'.repeat(60)}`))).toContain(
      `db.mjs\n@@ -1,1 +1,1 @@\n- old\n+ ${'x'.repeat(58)}\n+↳xx\n\nAs it stands now:`,
    );
  });

  test('sums a long diff up on the first page, and shows all of it below', () => {
    const long = review('-old', ...Array.from({ length: 300 }, (_, index) => `+line ${index + 1}`));
    expect(frame(long)).toMatch(
      /db\.mjs: 300 lines added, 1 removed \(see below\)\n[^]+npx db[^]+A hint\.[^]+↓ 2\d\d more/,
    );
    expect(frame(long, { top: Infinity })).toMatch(/\+ line 300\n── ↑/);
  });
});

test('Tab is named wherever the text is scrolled to, and only where something is masked', () => {
  const withKey = (key: string) => card('db', running(`db ${key} ${'x'.repeat(2000)}`));
  const cards = [{ ...withKey('[REDACTED]'), unmasked: withKey('s3cret') }, card('docs')];
  expect(frame({ cards })).toMatch(/db \[REDACTED\][^]+\nTab show what is masked$/);
  expect(frame({ cards }).split('\n')).toHaveLength(23);
  expect(frame({ cards }, { isRevealed: true })).toMatch(/db s3cret[^]+\nTab mask the secrets again$/);
  expect(frame({ cards }, { index: 1 })).not.toContain('Tab');
});

test('Approve all counts each server that it would approve, and no other', () => {
  const definitions = manyCards(3).flatMap((each) => each.definitions);
  const cards = [card('a'), { ...card('changed'), needsOwnAnswer: true }, card('b'), { ...card('env'), definitions }];
  expect(frame({ cards }, { index: 2, answers: { a: 'later', changed: 'later' } })).toMatch(
    /^6 MCP servers[^]+this, 4 more and all future/,
  );
});
