import { describe, expect, test } from '@jest/globals';
import { applyEdits } from '../edits/changes.ts';
import { planChoices } from '../edits/plan-choices.ts';
import { planReset } from '../edits/reset.ts';
import { decide } from '../decide.ts';
import { gatePolicy } from '../gate/policy.ts';
import { pinsProblem } from './pins-file.ts';
import version1 from '../testing/pins-v1.json' with { type: 'json' };
import { file, snapshotOf } from '../testing/world.ts';

const docs = { env: { API_KEY: 'abc' }, command: 'npx', args: ['-y', 'docs@1'] };
const world = (entry: object, pins?: Record<string, unknown>) =>
  snapshotOf({ servers: { docs: entry }, user: { enableAllProjectMcpServers: true }, pins });
const stateOf = (entry: object, pins?: Record<string, unknown>) => decide(world(entry, pins)).servers[0]!.state;

function approve(entry: object, pins?: Record<string, unknown>) {
  const snapshot = world(entry, pins);
  const decision = decide(snapshot);
  return applyEdits(snapshot, planChoices(decision, { approve: decision.servers }).edits).pins.value;
}

// The sample is a file as it was released. It must never be changed to suit the code.
describe('a version 1 file', () => {
  test('is read', () => {
    expect(pinsProblem(version1)).toBeUndefined();
    expect(stateOf(docs, version1)).toBe('ready');
  });

  test('has the digest and the copy that an approval still writes', () => {
    const pins = [{ ...version1.projects['/app'].docs[0], files: {}, env: {} }];
    expect(approve(docs)).toEqual({ version: 2, projects: { '/app': { docs: pins } } });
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
  const snapshot = snapshotOf({
    servers: { docs },
    pins: { version: 1, projects: { ...version1.projects, ...other } },
  });
  expect(applyEdits(snapshot, planReset(decide(snapshot), {}).edits).pins.value).toEqual({
    version: 2,
    projects: other,
  });
});

test.each([
  [{ version: 3 }, 'newer mcpctl'],
  [{}, 'not a pins file'],
  [{ version: 1, projects: { '/app': { docs: [{}] } } }, 'not a pins file'],
  [{ version: 2, projects: { '/app': { docs: [{ sha256: 'a', files: { x: 1 } }] } } }, 'not a pins file'],
  [{ version: 2, projects: { '/app': { docs: [{ sha256: 'a', env: { X: 'y' } }] } } }, 'not a pins file'],
  [{ version: 2, projects: { '/app': { docs: [{ sha256: 'a', source: null }] } } }, 'not a pins file'],
])('%j is refused', (value, cause) => {
  expect(pinsProblem(value)?.cause).toContain(cause);
});

test("the gate blocks a parent folder's definition, on which Claude Code may fall back, and spares the pinned one", () => {
  const snapshot = world(docs, version1);
  const parent = file('mcp', 'parent', { mcpServers: { docs: { command: 'other' } } });
  expect(gatePolicy(decide({ ...snapshot, mcpFiles: [parent, ...snapshot.mcpFiles] }))).toMatchObject({
    rejected: [],
    denied: [{ serverCommand: ['other'] }],
  });
});
