import { expect, test } from '@jest/globals';
import { projectKey, projectKeySpellings } from './project-key.ts';
import { file, snapshotOf } from '../testing/world.ts';
import { trustOf } from '../approval/trust.ts';

function onWindows(...keys: string[]) {
  const base = snapshotOf({});
  const projects = Object.fromEntries(keys.map((key) => [key, { hasTrustDialogAccepted: true }]));
  const folders = { ...base.folders, project: 'C:\\work\\app', covering: [] };
  return { ...base, platform: 'win32' as const, folders, state: file('state', 'state', { projects }) };
}

test('a new Windows key has forward slashes', () => {
  expect(projectKey(onWindows(), 'C:\\work\\app')).toBe('C:/work/app');
});

test('a drive letter is found in either case, but a key with backslashes is not', () => {
  expect(trustOf(onWindows('c:/work/app')).trusted).toBe(true);
  expect(trustOf(onWindows('C:\\work\\app')).trusted).toBe(false);
});

test('every spelling of the folder is listed', () => {
  expect(projectKeySpellings(onWindows('c:/work/app', 'C:/work', 'C:\\work\\app'))).toEqual([
    'c:/work/app',
    'C:\\work\\app',
  ]);
});

test('elsewhere a backslash is part of the name', () => {
  expect(projectKey(snapshotOf({}), '/a\\b')).toBe('/a\\b');
});
