import { describe, expect, jest, test } from '@jest/globals';
import type { FileEdit, FileKind } from '@mcpctl/core';
import { everything, given, MACHINE, memory, textOf } from '../testing/memory.ts';
import { SLICE_LENGTH } from './slices.ts';

const { readFile } = await import('../files/read-file.ts');
const { transact } = await import('./transact.ts');

const mark = (kind: FileKind, path: string): FileEdit => ({
  file: readFile(kind, path),
  changes: [{ op: 'set', path: ['ours'], value: 1 }],
});
const write = (kind: FileKind, ...paths: string[]) =>
  transact(MACHINE, () => ({ edits: paths.map((path) => mark(kind, path)) }));
const modeOf = (path: string) => Number(memory.statSync(path).mode) & 0o777;

/** Runs `action` once, before the first matching call of a file system function. */
function before(
  name: 'writeFileSync' | 'renameSync' | 'linkSync',
  matches: (...args: string[]) => boolean,
  action: () => void,
) {
  const original = memory[name] as (...args: unknown[]) => unknown;
  let isDone = false;
  jest.spyOn(memory, name).mockImplementation((...args: unknown[]) => {
    if (!isDone && matches(...args.map(String))) {
      isDone = true;
      action();
    }
    return original(...args) as undefined;
  });
}

function failWith(code: string) {
  return () => {
    throw Object.assign(new Error(code), { code });
  };
}

test('leaves nothing behind but the files', async () => {
  given({ '/app/a': '{"x":1}' });
  await write('mcp', '/app/a', '/app/new/b');
  expect(everything()).toEqual({
    '/app/a': '{"x":1,"ours":1}',
    '/app/new/b': '{\n  "ours": 1\n}\n',
    '/home': null,
    '/tmp': null,
  });
});

test('a new state file is private, an old one keeps its mode, and a token store is always private', async () => {
  given({ '/home/old': {}, '/home/tokens': {} });
  for (const path of ['/home/old', '/home/tokens']) memory.chmodSync(path, 0o664);
  await write('state', '/home/new', '/home/old');
  await write('credentials', '/home/tokens');
  expect(['/home/new', '/home/old', '/home/tokens'].map(modeOf)).toEqual([0o600, 0o664, 0o600]);
});

test("follows the user's own symlink, and keeps it", async () => {
  given({ '/dotfiles/state': '{}' });
  memory.symlinkSync('/dotfiles/state', '/home/state');
  await write('state', '/home/state');
  expect([memory.readlinkSync('/home/state'), textOf('/dotfiles/state')]).toEqual([
    '/dotfiles/state',
    '{\n  "ours": 1\n}',
  ]);
});

test('a full disk at the second file changes neither, and leaves no new folder', async () => {
  given({ '/app/a': {} });
  const files = everything();
  let writes = 0;
  before('writeFileSync', () => ++writes === 2, failWith('ENOSPC'));
  await expect(write('mcp', '/app/a', '/app/new/b')).rejects.toThrow(
    'Cannot write /app/new/b: no space is left on the disk (ENOSPC).',
  );
  expect(everything()).toEqual(files);
});

test('takes the earlier files back if a later rename fails', async () => {
  given({ '/app/a': '{ /* mine */ }', '/app/b': {} });
  const files = everything();
  before('renameSync', (_, target) => target === '/app/b', failWith('EIO'));
  await expect(write('mcp', '/app/a', '/app/new/c', '/app/b')).rejects.toMatchObject({ details: [] });
  expect(everything()).toEqual(files);
});

test('takes back nothing that another program has changed since, and says so', async () => {
  given({ '/app/a': {}, '/app/b': {} });
  before(
    'renameSync',
    (_, target) => target === '/app/b',
    () => {
      memory.writeFileSync('/app/a', '{"ours":1,"theirs":1}');
      failWith('EIO')();
    },
  );
  await expect(write('mcp', '/app/a', '/app/b')).rejects.toMatchObject({ details: ['Already written: /app/a'] });
  expect(textOf('/app/a')).toBe('{"ours":1,"theirs":1}');
});

test.each(['EPERM', 'EBUSY', 'EACCES'])('on Windows, a rename that gives %s is tried again', async (code) => {
  given({ '/app/a': '{"x":1}' });
  const { ino } = memory.statSync('/app/a');
  before('renameSync', (_, target) => target === '/app/a', failWith(code));
  await transact({ ...MACHINE, platform: 'win32' }, () => ({ edits: [mark('mcp', '/app/a')] }));
  expect(textOf('/app/a')).toBe('{"x":1,"ours":1}');
  expect(memory.statSync('/app/a').ino).not.toBe(ino);
});

describe('a file that is mounted singly', () => {
  const LONG = '{"ours":"a long value"}';
  function givenMounted(text: string) {
    given({ '/app/a': text });
    before('renameSync', (_, target) => target === '/app/a', failWith('EBUSY'));
  }
  /** Calls `action` before each write to the file itself. */
  function atEachWrite(action: (count: number) => void) {
    const { writeSync } = memory;
    let count = 0;
    jest.spyOn(memory, 'writeSync').mockImplementation((descriptor, ...rest) => {
      if (memory.fstatSync(descriptor).ino === memory.statSync('/app/a').ino) action(++count);
      return writeSync(descriptor, ...rest);
    });
  }

  test.each([
    ['{"x":1}', '{"x":1,"ours":1}'],
    [LONG, '{"ours":1}'],
  ])('is written in place, and stays valid with a copy at hand: %s', async (old, next) => {
    givenMounted(old);
    const seen = new Set();
    atEachWrite(() => seen.add(textOf('/app/a').trim()).add(textOf('/app/a.mcpctl-tmp.old')));
    await write('mcp', '/app/a');
    expect([...seen]).toEqual([old]);
    expect(everything()).toEqual({ '/app/a': next, '/home': null, '/tmp': null });
  });

  test.each([1, 2])('is as it was if write %d fails', async (failing) => {
    givenMounted('{"x":1}');
    const files = everything();
    atEachWrite((count) => count === failing && failWith('ENOSPC')());
    await expect(write('mcp', '/app/a')).rejects.toThrow('no space is left');
    expect(everything()).toEqual(files);
  });

  test('keeps its copy, and names it, if it cannot be put back', async () => {
    givenMounted(LONG);
    atEachWrite(failWith('EIO'));
    await expect(write('mcp', '/app/a')).rejects.toMatchObject({
      details: ['It may be damaged. Its old content is in /app/a.mcpctl-tmp.old.'],
    });
    expect([textOf('/app/a.mcpctl-tmp.old'), modeOf('/app/a.mcpctl-tmp.old')]).toEqual([LONG, 0o600]);
    memory.writeFileSync('/app/a', '{"ou');
    expect(readFile('mcp', '/app/a').problem?.cause).toContain('the old content is in /app/a.mcpctl-tmp.old');
  });
});

test('a second path through a link stops the write only if it asks for more', async () => {
  given({ '/app/main/a': '{"x":1}' });
  memory.symlinkSync('/app/main', '/app/link');
  const more = { ...mark('mcp', '/app/link/a'), changes: [{ op: 'delete', path: ['x'] }] };
  await expect(transact(MACHINE, () => ({ edits: [more, mark('mcp', '/app/main/a')] }))).rejects.toThrow('symlink');
  await write('mcp', '/app/link/a', '/app/main/a');
  expect(textOf('/app/main/a')).toBe('{"x":1,"ours":1}');
});

test('plans again if a writer without a lock changes the file first', async () => {
  given({ '/app/a': '{"x":1}' });
  before(
    'writeFileSync',
    () => true,
    () => memory.writeFileSync('/app/a', '{"theirs":1}'),
  );
  await write('mcp', '/app/a');
  expect(textOf('/app/a')).toBe('{"theirs":1,"ours":1}');
});

test('never replaces a file that another writer has just created', async () => {
  given({});
  before(
    'linkSync',
    () => true,
    () => memory.writeFileSync('/home/state', '{"theirs":1}'),
  );
  await write('state', '/home/state');
  expect(textOf('/home/state')).toBe('{"theirs":1,"ours":1}');
});

test('writes again if a writer without a lock overwrites the change', async () => {
  given({ '/app/a': {}, '/app/b': {} });
  before(
    'renameSync',
    (_, target) => target === '/app/b',
    () => memory.writeFileSync('/app/a', '{"theirs":1}'),
  );
  await write('mcp', '/app/a', '/app/b');
  expect(textOf('/app/a')).toBe('{"theirs":1,"ours":1}');
});

test("removes our own leftovers, and not the user's backups or Claude Code's files", async () => {
  const others = { '/home/state.20260101': 'backup', '/home/state.tmp.1.ab': 'theirs' };
  given({ '/home/state': {}, '/home/state.mcpctl-tmp.123': 'half', '/home/state.mcpctl-tmp': 'whole', ...others });
  await write('state', '/home/state');
  expect(Object.keys(everything()).filter((path) => path.startsWith('/home/state.'))).toEqual(Object.keys(others));
});

test('refuses to grow a .mcp.json past what Claude Code reads', async () => {
  given({ '/app/a': `{"x":"${'x'.repeat(2 * 1024 * 1024 - 10)}"}` });
  await expect(write('mcp', '/app/a')).rejects.toThrow(
    'Cannot write /app/a: it would be larger than the limit of 2 MiB.',
  );
});

test.each([0, 1])('a large file keeps each character, wherever its slices end (%d)', async (shift) => {
  const text = `{"a":"${'x'.repeat(shift)}${'🙂'.repeat(SLICE_LENGTH)}"}`;
  given({ '/app/a': text });
  await write('mcp', '/app/a');
  expect(textOf('/app/a') === `${text.slice(0, -1)},"ours":1}`).toBe(true);
});

test('a large file stays whole if its temporary copy is deleted between two slices', async () => {
  const text = `{"a":"${'x'.repeat(SLICE_LENGTH * 2)}"}`;
  given({ '/app/a': text });
  let slices = 0;
  before(
    'writeFileSync',
    () => ++slices === 2,
    () => memory.unlinkSync(Object.keys(everything()).find((path) => path.includes('mcpctl-tmp'))!),
  );
  await expect(write('mcp', '/app/a')).rejects.toThrow('Cannot write /app/a');
  expect(textOf('/app/a') === text).toBe(true);
});
