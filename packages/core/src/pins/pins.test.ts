import { describe, expect, test } from '@jest/globals';
import { applyEdits } from '../edits/changes.ts';
import { choiceEdits, resetEdits } from '../edits/choices.ts';
import { gatedNames } from '../approval/claude-view.ts';
import { decide } from '../decide.ts';
import { pinsProblem } from './pins.ts';
import version1 from '../testing/pins-v1.json' with { type: 'json' };
import { file, snapshotOf } from '../testing/world.ts';

const docs = { env: { API_KEY: 'abc' }, command: 'npx', args: ['-y', 'docs@1'] };
const world = (entry: object, pins?: Record<string, unknown>) =>
  snapshotOf({ servers: { docs: entry }, user: { enableAllProjectMcpServers: true }, pins });
const stateOf = (entry: object, pins?: Record<string, unknown>) => decide(world(entry, pins)).servers[0]!.state;

function approve(entry: object, pins?: Record<string, unknown>) {
  const snapshot = world(entry, pins);
  return applyEdits(snapshot, choiceEdits(snapshot, { approve: decide(snapshot).servers })).pins.value;
}

// The sample is a file as it was released. It must never be changed to suit the code.
describe('a version 1 file', () => {
  test('is read', () => {
    expect(pinsProblem(version1)).toBeUndefined();
    expect(stateOf(docs, version1)).toBe('ready');
  });

  test('is what an approval writes', () => {
    expect(approve(docs)).toEqual(version1);
  });
});

test.each([{ args: ['-y', 'docs@2'] }, { env: { API_KEY: 'other' } }, { unknownField: 1 }])(
  '%j is a change',
  (change) => {
    expect(stateOf({ ...docs, ...change }, version1)).toBe('changed');
  },
);

test('each approved version of a name stays approved, for other branches', () => {
  const next = { ...docs, command: 'bunx' };
  const pins = approve(next, version1);
  expect([stateOf(docs, pins), stateOf(next, pins)]).toEqual(['ready', 'ready']);
});

test("a reset forgets this project's pins and no other's", () => {
  const other = { '/other': version1.projects['/app'] };
  const snapshot = world(docs, { version: 1, projects: { ...version1.projects, ...other } });
  expect(applyEdits(snapshot, resetEdits(snapshot)).pins.value).toEqual({ version: 1, projects: other });
});

test.each([
  [{ version: 2 }, 'newer mcpctl'],
  [{}, 'not a version 1'],
  [{ version: 1, projects: { '/app': { docs: [{}] } } }, 'not a version 1'],
])('%j is refused', (value, cause) => {
  expect(pinsProblem(value)?.cause).toContain(cause);
});

test("the gate blocks a name for which Claude Code would fall back on a parent folder's definition", () => {
  const snapshot = world(docs, version1);
  const parent = file('mcp', 'parent', { mcpServers: { docs: { command: 'other' } } });
  const near = snapshot.mcpFiles[0]!;
  const gated = (nearest: typeof near) => gatedNames(decide({ ...snapshot, mcpFiles: [parent, nearest] }));
  expect([gated(near), gated({ ...near, notStrict: { what: 'comment', line: 1 } })]).toEqual([[], ['docs']]);
});
